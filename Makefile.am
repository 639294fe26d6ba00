ACLOCAL_AMFLAGS = -I build-aux
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(XML_CFLAGS) $(PCRE2_CFLAGS) $(ZLIB_CFLAGS) \
	$(UTF8PROC_CFLAGS) $(UCHARDET_CFLAGS) $(ARCHIVE_CFLAGS) $(JANSSON_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden
ARFLAGS = cr
AM_LDFLAGS = $(AS_NEEDED)
LDADD = libcli.a libpdn.la

# libpdn is all that lies below the commands. It is compiled once, as position-independent code,
# and goes into the shared library, the static library and each program.
AM_LIBTOOLFLAGS = --tag=disable-static
noinst_LTLIBRARIES = libpdn.la
libpdn_la_LIBADD = $(XML_LIBS) $(PCRE2_LIBS) $(ZLIB_LIBS) $(UTF8PROC_LIBS) $(UCHARDET_LIBS) \
	$(ARCHIVE_LIBS) $(JANSSON_LIBS)
noinst_LIBRARIES = libcli.a
core_sources =
libpdn_la_SOURCES = $(core_sources)
libcli_a_SOURCES =
nodist_libpdn_la_SOURCES = builtin.c builtin_assets.c builtin_openings.c
bin_PROGRAMS =
dist_man_MANS =
dist_doc_DATA =
unit_tests =
command_tests =
EXTRA_DIST = bootstrap NEWS README
CLEANFILES = builtin.c builtin_assets.c builtin_openings.c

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
include $(srcdir)/src/api/Local.am
include $(srcdir)/src/cli/Local.am
include $(srcdir)/src/cmd/Local.am
include $(srcdir)/formats/Local.am
include $(srcdir)/man/Local.am
include $(srcdir)/tests/Local.am
include $(srcdir)/tests/rules/Local.am
include $(srcdir)/tests/api/Local.am
include $(srcdir)/tests/fuzz/Local.am
