/* GCC's headers, in the order that they need.  Every adapter file includes this one first.  */
#ifndef RTLBE_GCC_H
#define RTLBE_GCC_H

#define IN_TARGET_CODE 1
#define INCLUDE_ALGORITHM
#define INCLUDE_ARRAY

#include "gcc-plugin.h"
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "predict.h"
#include "df.h"
#include "memmodel.h"
#include "tm_p.h"
#include "insn-config.h"
#include "regs.h"
#include "emit-rtl.h"
#include "recog.h"
#include "cfgrtl.h"
#include "cfgbuild.h"
#include "cfgcleanup.h"
#include "cfghooks.h"
#include "diagnostic.h"
#include "explow.h"
#include "expr.h"
#include "except.h"
#include "function-abi.h"
#include "output.h"
#include "rtl-error.h"
#include "rtl-iter.h"
#include "tree-pass.h"
#include "varasm.h"

#include "gcc/compat.h"
#include "gcc/compat/gcc11.h"
#include "gcc/rtl_walk.h"

#endif
