#pragma once

#include "core/explain/account.h"

/* Fills in ACCOUNT's findings and loops from its events.  */
void why_find(why_account *account, arena *pool);
