/* cmocka, after the headers that it needs.  */
#ifndef RTLBE_UNIT_H
#define RTLBE_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
