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

#endif
