/* Makes the stack protector guard variable-length arrays and alloca blocks, on the compilers where
   it does not (CVE-2023-4039).  */
#pragma once

void canary_install(void);
