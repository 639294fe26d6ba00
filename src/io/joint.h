/* Finds the joint in a file that was made by joining files of unlike kinds. */
#ifndef PDN_IO_JOINT_H
#define PDN_IO_JOINT_H

#include "io/source.h"

/* How a text holds an ASCII character. */
enum pdn_width { PDN_NARROW, PDN_UTF16_LE, PDN_UTF16_BE, PDN_OTHER_WIDE };

/*
 * A filter that ends where compressed data or text of another width begins, and then sets the
 * decoding's intruder. It takes over below.
 */
struct pdn_source *pdn_source_until_joint(struct pdn_source *below, enum pdn_width width,
					  struct pdn_decoding *decoding);

/*
 * Where an XML document begins in PDN that starts between two games, or else the text's length.
 * If the text is open-ended, a comment that is open at its end is taken to be closed later.
 */
size_t pdn_find_xml(struct pdn_text text, bool open_ended);

#endif
