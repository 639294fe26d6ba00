/* gzip, in and out. */
#ifndef PDN_IO_GZIP_H
#define PDN_IO_GZIP_H

#include "io/sink.h"
#include "io/source.h"

/* Each takes over below, even when it fails and returns null. Members may follow each other. */
struct pdn_source *pdn_source_gunzip(struct pdn_source *below);
struct pdn_sink *pdn_sink_gzip(struct pdn_sink *below);

#endif
