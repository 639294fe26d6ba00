/*
 * A CRC is linear: the remainder depends only on the wrong bits, and on how many bytes follow them.
 * Running the register backwards, a byte at a time, therefore brings those bits back into its
 * lowest byte, with zeros above them, just when it reaches their place.
 */
#include "pdz/mend.h"

#include <zlib.h>

unsigned pdz_find_flips(struct pdz_flip flips[PDZ_FLIPS_MAX], uint32_t remainder, uint32_t length)
{
	const z_crc_t *const forward = get_crc_table();
	uint32_t backward[256];
	unsigned count = 0;

	/* No two entries of the table have the same highest byte. */
	for (uint32_t i = 0; i < 256; i++)
		backward[forward[i] >> 24] = (uint32_t)forward[i] << 8 | i;
	for (uint32_t at = length; remainder != 0 && at-- > 0;) {
		remainder = remainder << 8 ^ backward[remainder >> 24];
		if (remainder <= UINT8_MAX)
			flips[count++] = (struct pdz_flip){at, (uint8_t)remainder};
	}
	return count;
}
