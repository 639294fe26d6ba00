/* Dates, names and results in the spellings that records use. */
#include "common/support.h"

#include "record/date.h"
#include "record/name.h"
#include "record/result.h"

static void dates(void **state)
{
	static const struct {
		const char *text;
		enum pdn_date_status reading;
		const char *standard;
	} rows[] = {
		{"2021.08.16", PDN_DATE_EXACT, "2021.08.16"},
		{"1841-?\?-??", PDN_DATE_EXACT, "1841.??.??"},
		{"2024/2/29", PDN_DATE_EXACT, "2024.02.29"},
		{"1981", PDN_DATE_EXACT, "1981.??.??"},
		{"25-12-2003", PDN_DATE_EXACT, "2003.12.25"},
		{"12/25/2003", PDN_DATE_EXACT, "2003.12.25"},
		{"05.05.1999", PDN_DATE_EXACT, "1999.05.05"},
		{"3 March 1950", PDN_DATE_EXACT, "1950.03.03"},
		{"?", PDN_DATE_EXACT, "????.??.??"},
		{"01/02/2024", PDN_DATE_TWO_WAYS, "2024.02.01"},
		{"2023.02.29", PDN_DATE_IMPOSSIBLE, NULL},
		{"1900.02.29", PDN_DATE_IMPOSSIBLE, NULL},
		{"2000.13.01", PDN_DATE_IMPOSSIBLE, NULL},
		{"soon", PDN_DATE_UNREADABLE, NULL},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		struct pdn_buffer text = {0};
		struct pdn_date date;

		if (pdn_date_read(pdn_text_of(rows[i].text), &date) != rows[i].reading)
			fail_msg("%s is misjudged", rows[i].text);
		if (rows[i].standard != NULL) {
			pdn_put_date(&text, date);
			assert_string_equal(pdn_buffer_string(&text), rows[i].standard);
		}
		pdn_buffer_free(&text);
	}
}

static void names(void **state)
{
	static const struct {
		const char *a;
		const char *b;
		bool alike;
	} rows[] = {
		{"Heron, G.R.", "GR Heron", true},   {"Heron, G.R.", "G Heron", true},
		{"Heron ,G.R.", "Grey Heron", true}, {"HÉRON", "heron", true},
		{"Heron, G.", "Heron, P.", false},   {"G Heron", "G Otter", false},
		{"Player 1", "Player 2", false},     {"?", "Heron", false},
		{"Heron Jr", "Heron", false},	     {"JR Heron", "Heron", true},
		{"Jun Heron", "J. Heron", true},     {"G Heron (1456)", "Heron, Grey (1467)", true},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++)
		if (pdn_names_alike(pdn_text_of(rows[i].a), pdn_text_of(rows[i].b)) !=
		    rows[i].alike)
			fail_msg("%s and %s are misjudged", rows[i].a, rows[i].b);
}

static void results(void **state)
{
	static const struct {
		const char *text;
		enum pdn_result result;
	} rows[] = {
		{"1-0", PDN_FIRST_WINS}, {"2 - 0", PDN_FIRST_WINS},  {"0–2", PDN_SECOND_WINS},
		{"1-1", PDN_DRAW},	 {"½-½", PDN_DRAW},	     {"0-0", PDN_BOTH_LOSE},
		{"*", PDN_NO_RESULT},	 {"1+ - 1-", PDN_PLUS_DRAW}, {"4-6", PDN_OTHER_RESULT},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++)
		assert_int_equal(pdn_result_of(pdn_text_of(rows[i].text)), rows[i].result);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(dates), cmocka_unit_test(names),
					   cmocka_unit_test(results)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
