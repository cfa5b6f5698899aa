/* Makes the stack protector guard variable-length arrays and alloca blocks, on the compilers where
   it does not (CVE-2023-4039).  */
#ifndef RTLBE_TARGET_CANARY_H
#define RTLBE_TARGET_CANARY_H

void canary_install(void);

#endif
