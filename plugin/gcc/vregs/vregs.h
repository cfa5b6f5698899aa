/* What the files of the vregs pass have in common.  */
#ifndef RTLBE_VREGS_H
#define RTLBE_VREGS_H

#include "gcc/check/vregs.h"

/* Calls VISIT with each piece of RTL that says where a declaration of the current function is.  */
void vregs_visit_homes(home_visitor *visit, void *data);

#endif
