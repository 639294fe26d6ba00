#include "common/memory.h"

#include "base/hash.h"
#include "replay/carried.h"
#include "replay/players.h"
#include "write/export.h"

#include <stdlib.h>

struct visit {
	test_visitor *visit;
	void *context;
	bool whole;
};

struct conversion {
	struct pdn_buffer *out;
	struct pdn_write_options write_options;
};

const struct pdn_catalogue *test_catalogue(void)
{
	static struct pdn_catalogue *catalogue;
	struct pdn_error error = {0};

	if (catalogue == NULL && (catalogue = pdn_catalogue_new(&error)) == NULL)
		abort();
	return catalogue;
}

uint32_t test_random(uint64_t *seed, uint32_t limit)
{
	return (uint32_t)(pdn_hash(0, (*seed)++) % limit);
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct visit *const visit = context;

	visit->whole &= !entry->replay->game->partial;
	if (!entry->replay->game->partial)
		visit->visit(visit->context, entry->replay, worker);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	(void)context;
	(void)entry;
	return PDN_GO_ON;
}

static void notice(void *context, const char *file, const struct pdn_diagnostic *diagnostic)
{
	(void)file;
	((struct visit *)context)->whole &= diagnostic->severity != PDN_ERROR;
}

static enum pdn_flow end_file(void *context, const char *file, const struct pdn_error *error)
{
	(void)file;
	((struct visit *)context)->whole &= !pdn_failed(error);
	return PDN_GO_ON;
}

bool test_each_game(const struct pdn_input_options *input_options, test_visitor *visit,
		    void *context)
{
	struct visit state = {visit, context, true};
	const struct pdn_callbacks callbacks = {.context = &state,
						.work = work,
						.deliver = deliver,
						.notice = notice,
						.end_file = end_file};

	if (input_options->threads != 1 || !pdn_run_pipeline(input_options, &callbacks))
		abort();
	return state.whole;
}

bool test_each_game_in(struct pdn_text text, const struct pdn_variant *variant, test_visitor *visit,
		       void *context)
{
	static const char *const names[] = {"memory"};
	const struct pdn_input_options input_options = {.files = names,
							.file_count = 1,
							.content = &text,
							.catalogue = test_catalogue(),
							.variant = variant,
							.threads = 1};

	return test_each_game(&input_options, visit, context);
}

static void convert(void *context, struct pdn_replay *replay,
		    const struct pdn_worker_context *worker)
{
	const struct conversion *const conversion = context;

	pdn_put_game(conversion->out, replay, &conversion->write_options, worker->referee);
}

bool test_convert(struct pdn_buffer *out, struct pdn_text text, const struct pdn_variant *variant,
		  struct pdn_write_options write_options)
{
	struct conversion conversion = {out, write_options};

	conversion.write_options.catalogue = test_catalogue();
	out->length = 0;
	pdn_put_string(out, pdn_writers[write_options.format]->head);

	const bool whole = test_each_game_in(text, variant, convert, &conversion);

	pdn_put_string(out, pdn_writers[write_options.format]->foot);
	if (out->failed)
		abort();
	return whole;
}

static void put_meaning(void *context, struct pdn_replay *replay,
			const struct pdn_worker_context *worker)
{
	const bool unchecked =
		replay->has_gap || (pdn_doubts_of(replay->game) & PDN_HAS_UNCHECKED_MOVES);

	(void)worker;
	pdn_putf(context, "%s%s %s, %u plies, winner %u%s%s\n",
		 replay->variant != NULL ? replay->variant->name : "none",
		 pdn_variant_in_doubt(replay, test_catalogue()) ? "?" : "",
		 pdn_status_name(pdn_status_of(replay)), replay->plies, pdn_winner(replay),
		 unchecked && !pdn_is_invalid(replay) ? ", unchecked" : "",
		 pdn_doubts_of(replay->game) & PDN_MAY_BE_CUT ? ", cut" : "");
}

bool test_put_meanings(struct pdn_buffer *out, struct pdn_text text)
{
	return test_each_game_in(text, NULL, put_meaning, out);
}
