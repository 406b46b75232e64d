AC_PREREQ([2.69])
AC_INIT([life], [1.1.0])
AC_CONFIG_SRCDIR([src/base/error.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

AC_CHECK_TYPE([__int128], [],
    [AC_MSG_ERROR([life needs 128-bit integers, which $CC lacks; use GCC or Clang for a 64-bit processor])])

AC_SEARCH_LIBS([pthread_create], [pthread])
LIBS="-lm $LIBS"
PKG_CHECK_MODULES([DEPS], [libpng zlib])
# SHA-256 is libmd's. The BSDs have it in the base system, without a pkg-config file.
AC_SEARCH_LIBS([SHA256Init], [md], [],
    [AC_SEARCH_LIBS([SHA256_Init], [md], [], [AC_MSG_ERROR([libmd is needed])])])
# giflib itself comes without a pkg-config file.
AC_SEARCH_LIBS([EGifOpen], [gif], [], [AC_MSG_ERROR([giflib 5.1 or later is needed])])
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([make check needs the Check library])])

AS_CASE([$host_cpu], [x86_64], [simd=x86], [aarch64 | arm64], [simd=neon], [simd=none])
AM_CONDITIONAL([X86], [test $simd = x86])
AM_CONDITIONAL([NEON], [test $simd = neon])

# The test of failing allocations stands in front of glibc's allocator.
AC_CHECK_FUNC([__libc_malloc])
AM_CONDITIONAL([GLIBC], [test $ac_cv_func___libc_malloc = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
