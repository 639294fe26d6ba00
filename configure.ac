AC_PREREQ([2.69])
AC_INIT([pdnkit], [2.0.0])
AC_CONFIG_SRCDIR([src/rules/family.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT
AC_CHECK_TOOL([OBJCOPY], [objcopy])
AC_PROG_AWK
AC_PROG_LN_S
AC_SYS_LARGEFILE
AC_REQUIRE_AUX_FILE([tap-driver.sh])

PKG_CHECK_MODULES([XML], [libxml-2.0 >= 2.9])
PKG_CHECK_MODULES([PCRE2], [libpcre2-8 >= 10.34])
PKG_CHECK_MODULES([ZLIB], [zlib])
PKG_CHECK_MODULES([ARCHIVE], [libarchive >= 3.4])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
PKG_CHECK_MODULES([UCHARDET], [uchardet])
PKG_CHECK_MODULES([EDIT], [libedit])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([without cmocka, "make check" cannot be run])])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_CHECK_FUNCS([mallopt memrchr sched_getaffinity])
AC_CHECK_MEMBERS([struct stat.st_mtimespec], [], [], [[#include <sys/stat.h>]])

dnl GNU libiconv's header renames the functions, so the test has to include it.
m4_define([ICONV_PROGRAM], [AC_LANG_PROGRAM([[#include <iconv.h>]], [[iconv_close(iconv_open("", ""));]])])
AC_MSG_CHECKING([for the library that has iconv])
AC_LINK_IFELSE([ICONV_PROGRAM], [AC_MSG_RESULT([none required])],
	[LIBS="-liconv $LIBS"
	AC_LINK_IFELSE([ICONV_PROGRAM], [AC_MSG_RESULT([-liconv])], [AC_MSG_ERROR([iconv is missing])])])

dnl Each command then loads only the libraries that it calls.
AC_MSG_CHECKING([whether the linker takes --as-needed])
saved_LDFLAGS=$LDFLAGS
LDFLAGS="$LDFLAGS -Wl,--as-needed"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AS_NEEDED=-Wl,--as-needed], [AS_NEEDED=])
LDFLAGS=$saved_LDFLAGS
AC_MSG_RESULT([${AS_NEEDED:-no}])
AC_SUBST([AS_NEEDED])

dnl The test of failed allocations needs this.
AC_MSG_CHECKING([whether the linker takes --wrap])
LDFLAGS="$LDFLAGS -Wl,--wrap=pdnkit_open"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [linker_wraps=yes], [linker_wraps=no])
LDFLAGS=$saved_LDFLAGS
AC_MSG_RESULT([$linker_wraps])
AM_CONDITIONAL([LINKER_WRAPS], [test $linker_wraps = yes])

dnl The package goes where some Python looks below the prefix, or else to the usual place there.
AC_ARG_VAR([PYTHON], [the Python for which to install the package])
AC_MSG_CHECKING([where the Python package goes])
AS_IF([test "x$prefix" = xNONE], [python_prefix=$ac_default_prefix], [python_prefix=$prefix])
python_folder=
for python in ${PYTHON:-python3 /usr/bin/python3}; do
	test -n "$python_folder" || python_folder=`$python -c 'import site, sys
lib = sys.argv@<:@1@:>@.rstrip("/") + "/"
print(next(path for path in site.getsitepackages() if path.startswith(lib + "lib")).removeprefix(lib))' \
		"$python_prefix" 2>/dev/null`
done
test -n "$python_folder" || python_folder=`${PYTHON:-python3} -c \
	'import sys; print("lib/python%d.%d/site-packages" % sys.version_info@<:@:2@:>@)' 2>/dev/null`
AC_SUBST([pythondir], ["\${prefix}/${python_folder:-lib/python3/site-packages}"])
AC_MSG_RESULT([$pythondir])

AC_CONFIG_FILES([Makefile pdnkit.pc:src/api/pdnkit.pc.in])
AC_OUTPUT
