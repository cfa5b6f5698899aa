/* Works out an allocation from a bare answer, which has been checked.  Nothing else that a library
   says is believed.  */
#pragma once

#include "core/ra/model/places.h"

/* Sets USED, SPARE_BEFORE and SPARE_AT_EDIT.  */
void ra_derive_spares(ra_allocation *done, arena *pool);

/* Sets BANK_OF, FIRST_UNIT, HOMES and PLACES.  */
void ra_derive_places(ra_allocation *done, arena *pool);

/* The hard registers of BANK that are live on both sides of INSN in the problem itself.  */
ra_mask ra_held_across(const ra_problem *problem, insn_id insn, unsigned bank, arena *pool);
