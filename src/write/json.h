/* Pieces of JSON. */
#ifndef PDN_WRITE_JSON_H
#define PDN_WRITE_JSON_H

#include "base/buffer.h"

/* Appends a string with its quotes. A byte that is not UTF-8 becomes U+FFFD. */
void pdn_put_json_text(struct pdn_buffer *out, struct pdn_text text);

/* Appends a comma, unless an object or an array has just been opened. */
void pdn_put_json_comma(struct pdn_buffer *out);

/* Each appends a member of an object, after any comma that it needs. A null string is null. */
void pdn_put_json_key(struct pdn_buffer *out, const char *key);
void pdn_put_json_member(struct pdn_buffer *out, const char *key, struct pdn_text text);
void pdn_put_json_string(struct pdn_buffer *out, const char *key, const char *string);
void pdn_put_json_number(struct pdn_buffer *out, const char *key, uint64_t number);
void pdn_put_json_flag(struct pdn_buffer *out, const char *key, bool flag);

#endif
