/* What dump=ira-details shows: the state after each phase, and each decision about a bundle.  */
#pragma once

#include "core/ra/state/occupancy.h"

/* Prints what the last phase has added to the state.  */
void ra_dump_state(const ra_state *s);

/* Begins a line about a bundle.  */
void ra_trace_bundle(const ra_state *s, bundle_id id);

/* Tells in one line what became of a bundle, if there is a dump.  */
#define RA_TRACE(s, id, ...)                                                                       \
    do {                                                                                           \
        if ((s)->host.dump) {                                                                      \
            ra_trace_bundle(s, id);                                                                \
            fprintf((s)->host.dump, __VA_ARGS__);                                                  \
            fputc('\n', (s)->host.dump);                                                           \
        }                                                                                          \
    } while (0)

/* Lists the bundles from FIRST on, if there is a dump.  */
void ra_trace_parts(const ra_state *s, bundle_id first);
