ACLOCAL_AMFLAGS = -I build-aux
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(XML_CFLAGS) $(PCRE2_CFLAGS) $(ZLIB_CFLAGS) \
	$(UTF8PROC_CFLAGS) $(UCHARDET_CFLAGS) $(ARCHIVE_CFLAGS) $(JANSSON_CFLAGS) $(EDIT_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden
ARFLAGS = cr
AM_LDFLAGS = $(AS_NEEDED)

EXTRA_DIST = bootstrap NEWS README
CLEANFILES =
dist_man_MANS =
dist_doc_DATA =

include $(srcdir)/src/Local.am
include $(srcdir)/formats/Local.am
include $(srcdir)/man/Local.am
include $(srcdir)/tests/Local.am
include $(srcdir)/tests/fuzz/Local.am
