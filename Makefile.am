AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(XML_CFLAGS) $(PCRE2_CFLAGS) $(ZLIB_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra
ARFLAGS = cr
AM_LDFLAGS = $(AS_NEEDED)
LDADD = libpdn.a $(XML_LIBS) $(PCRE2_LIBS) $(ZLIB_LIBS)

noinst_LIBRARIES = libpdn.a
libpdn_a_SOURCES =
nodist_libpdn_a_SOURCES = builtin.c
bin_PROGRAMS =
dist_man_MANS =
dist_doc_DATA =
unit_tests =
command_tests =
EXTRA_DIST = bootstrap README
CLEANFILES = builtin.c

include $(srcdir)/src/base/Local.am
include $(srcdir)/src/rules/Local.am
include $(srcdir)/src/record/Local.am
include $(srcdir)/src/replay/Local.am
include $(srcdir)/src/format/Local.am
include $(srcdir)/src/pdz/Local.am
include $(srcdir)/src/stream/Local.am
include $(srcdir)/src/tools/Local.am
include $(srcdir)/formats/Local.am
include $(srcdir)/completions/Local.am
include $(srcdir)/man/Local.am
include $(srcdir)/tests/Local.am
include $(srcdir)/tests/rules/Local.am
include $(srcdir)/tests/fuzz/Local.am
