/* What guaranteed tail calls need to know of the version of GCC.  */
#pragma once

#include "bversion.h"

/* True if GCC has the attribute `musttail'.  Earlier versions have the same flag on a call, but only
   their expander reads it.  */
constexpr bool GCC_HAS_MUSTTAIL = BUILDING_GCC_MAJOR >= 15;

/* True if the C parser takes a pragma that follows `if (...)' for the whole of its body.  */
constexpr bool C_TAKES_PRAGMA_FOR_STATEMENT = BUILDING_GCC_MAJOR < 12;
