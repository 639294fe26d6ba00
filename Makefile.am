ACLOCAL_AMFLAGS = -I build-aux
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(XML_CFLAGS) $(PCRE2_CFLAGS) $(ZLIB_CFLAGS) \
	$(UTF8PROC_CFLAGS) $(UCHARDET_CFLAGS) $(ARCHIVE_CFLAGS) $(JANSSON_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden
ARFLAGS = cr
AM_LDFLAGS = $(AS_NEEDED)
LDADD = libcli.a libpdn.la

EXTRA_DIST = bootstrap NEWS README
CLEANFILES =
dist_man_MANS =
dist_doc_DATA =
unit_tests =
command_tests =

include $(srcdir)/src/Local.am
include $(srcdir)/formats/Local.am
include $(srcdir)/man/Local.am
include $(srcdir)/tests/Local.am
include $(srcdir)/tests/rules/Local.am
include $(srcdir)/tests/api/Local.am
include $(srcdir)/tests/fuzz/Local.am
