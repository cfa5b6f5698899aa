#ifndef RTLBE_EXPLAIN_FINDINGS_H
#define RTLBE_EXPLAIN_FINDINGS_H

#include "core/explain/account.h"

/* Fills in ACCOUNT's findings and loops from its events.  */
void why_find(why_account *account, arena *pool);

#endif
