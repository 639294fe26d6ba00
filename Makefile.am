AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(XML_CFLAGS) $(PCRE2_CFLAGS) $(ZLIB_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra
ARFLAGS = cr
AM_LDFLAGS = $(AS_NEEDED)
LDADD = libcli.a libpdn.a $(XML_LIBS) $(PCRE2_LIBS) $(ZLIB_LIBS)

noinst_LIBRARIES = libpdn.a libcli.a
core_sources =
libpdn_a_SOURCES = $(core_sources)
libcli_a_SOURCES =
nodist_libpdn_a_SOURCES = builtin.c
bin_PROGRAMS =
dist_man_MANS =
dist_doc_DATA =
unit_tests =
command_tests =
EXTRA_DIST = bootstrap README
CLEANFILES = builtin.c

include $(srcdir)/src/base/Local.am
include $(srcdir)/src/io/Local.am
include $(srcdir)/src/rules/Local.am
include $(srcdir)/src/record/Local.am
include $(srcdir)/src/read/Local.am
include $(srcdir)/src/replay/Local.am
include $(srcdir)/src/draw/Local.am
include $(srcdir)/src/write/Local.am
include $(srcdir)/src/query/Local.am
include $(srcdir)/src/analysis/Local.am
include $(srcdir)/src/pdz/Local.am
include $(srcdir)/src/pipeline/Local.am
include $(srcdir)/src/cli/Local.am
include $(srcdir)/src/cmd/Local.am
include $(srcdir)/formats/Local.am
include $(srcdir)/man/Local.am
include $(srcdir)/tests/Local.am
include $(srcdir)/tests/rules/Local.am
include $(srcdir)/tests/fuzz/Local.am
