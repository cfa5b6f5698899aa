#include "core/frame/sink.h"

static bool can_reach_block_end(const sink_search *search, const sink_insn *insn)
{
    const frame_effect *effect = &insn->effect;
    if (insn->kind == SINK_LOADS &&
        (search->stored_below || !(effect->writes & search->wanted_loads)))
        return false;
    return insn->kind <= SINK_LOADS &&
           !(effect->writes & (search->read_below | search->written_below)) &&
           !(effect->reads & search->written_below);
}

static int find_only_reader(const sink_search *search, place_set result)
{
    int reader = SINK_DEAD;
    for (uint32_t i = 0; i < search->n_successors; i++) {
        if (!(search->successors[i].live & result))
            continue;
        if (reader != SINK_DEAD || !(search->successors[i].welcome & result))
            return SINK_NOWHERE;
        reader = (int)i;
    }
    return reader;
}

int sink_choose(sink_search *search, const sink_insn *insn)
{
    const frame_effect *effect = &insn->effect;
    int choice =
        can_reach_block_end(search, insn) ? find_only_reader(search, effect->writes) : SINK_NOWHERE;
    if (choice == SINK_NOWHERE) {
        search->read_below |= effect->reads;
        search->written_below |= effect->writes;
        search->stored_below |= insn->kind == SINK_STORES;
    } else if (choice != SINK_DEAD) {
        place_set *live = &search->successors[choice].live;
        *live = (*live & ~effect->kills) | effect->reads;
    }
    return choice;
}
