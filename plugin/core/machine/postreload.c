#include "core/machine/postreload.h"

/* Some phases change bits that nobody reads, and others start to rely on bits that nobody read.  So
   liveness is found again between the two kinds.  */
void mc_clean_up(mc_function *fn, const mc_work *work)
{
    if (work->dead_code)
        mc_remove_dead_code(fn);
    mc_fold_locally(fn, work);
    mc_forward_values(fn, work);
    if (!fn->tracks_liveness) {
        mc_find_liveness(fn);
        if (work->dead_code)
            mc_remove_dead_code(fn);
    }
    if (work->extensions && mc_remove_known_extensions(fn))
        mc_find_liveness(fn);
    if (work->dead_stores && mc_remove_dead_stores(fn) && work->dead_code)
        mc_remove_dead_code(fn);
    mc_fold_locally(fn, work);
    if (work->write_back) {
        mc_chain_write_backs(fn);
        mc_fold_broadcasts(fn);
    }
    if (work->pairs)
        mc_form_pairs(fn, work);
    if (work->write_back)
        mc_form_write_backs(fn);
}
