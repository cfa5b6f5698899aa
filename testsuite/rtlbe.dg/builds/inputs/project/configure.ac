AC_INIT([triangle], [1])
AC_CONFIG_HEADERS([config.h])
AC_PROG_CC
AC_LANG_WERROR
AC_CHECK_FUNCS([getline no_such_function])
AC_CHECK_HEADERS([no_such_header.h])
AC_C_BIGENDIAN
m4_define([PROBE_ASM], [AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [[long x = 1; __asm__ volatile($2);]])],
                                          [AC_DEFINE([$1], [1], [The statement compiles.])])])
PROBE_ASM([HAVE_ADD], ["add %0, %0, 1" : "+r"(x)])
PROBE_ASM([HAVE_WIDE_IMMEDIATE], ["" : : "I"(123456789)])
PROBE_ASM([HAVE_MODIFIER], ["mov x0, %k0" : : "r"(x)])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
