#include "read/pdn/layout.h"

#include "base/text.h"

unsigned pdn_layout_named(const char *names, struct pdn_error *error)
{
	unsigned layout = 0;

	for (const char *at = names;; at++) {
		const struct pdn_text name = {at, strcspn(at, ",")};
		unsigned part = 1;

		while (part < PDN_LAYOUTS && !pdn_text_is(name, pdn_layout_name(part)))
			part *= 2;
		if (part == PDN_LAYOUTS) {
			pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
				    "unknown layout '%.*s'; there are replies, columns, pairs and "
				    "lines",
				    PDN_SHOW(name));
			return 0;
		}
		layout |= part;
		at += name.length;
		if (pdn_layout_name(layout) == NULL) {
			pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
				    "the layouts columns and lines do not go together");
			return 0;
		}
		if (*at == '\0')
			return layout;
	}
}

const char *pdn_layout_name(unsigned layout)
{
	static const char *const names[PDN_LAYOUTS] = {
		"",
		"replies",
		"columns",
		"replies,columns",
		"pairs",
		"replies,pairs",
		"columns,pairs",
		"replies,columns,pairs",
		"lines",
		"replies,lines",
		NULL,
		NULL,
		"pairs,lines",
		"replies,pairs,lines",
	};

	return names[layout];
}
