/* The record's copy of the assembly: instructions and jump targets, without the directives.  */
#include "gcc/gcc.h"

#include "gcc/record/parts.h"

static bool is_code(const char *line)
{
    if (!ISBLANK(*line))
        return startswith(line, ".L") && ISDIGIT(line[2]);
    line += strspn(line, " \t");
    return *line == '.' ? startswith(line, ".inst") : *line && *line != '/' && *line != '#';
}

template <typename action> static void each_code_line(const char *text, size_t length, action take)
{
    char *copy = xstrndup(text, length), *rest = copy;
    while (const char *line = strsep(&rest, "\n"))
        if (is_code(line))
            take(line);
    free(copy);
}

void add_code_lines(json::array *lines, const char *start, const char *end)
{
    each_code_line(start, end - start, [=](const char *line) { lines->append(json_text(line)); });
}

/* From GCC 14 on, two neighbouring accesses become one.  That has lost the slots' name, but kept
   an offset which agrees with its address.  */
static bool is_pair_of_slots(const_rtx x)
{
    if (!MEM_P(x) || MEM_EXPR(x) || !MEM_OFFSET_KNOWN_P(x) || !known_lt(MEM_OFFSET(x), 0))
        return false;
    poly_int64 offset;
    const_rtx base = strip_offset(XEXP(x, 0), &offset);
    return REG_P(base) && reg_names[REGNO(base)] == page.frame_base &&
           known_eq(offset, page.locals_offset + MEM_OFFSET(x));
}

/* Gives "spill", "reload" or null, and appends the offsets of the slots that INSN names.  */
static const char *slot_role(const rtx_insn *insn, vec<poly_int64> *offsets)
{
    auto_vec<const_rtx, 2> slots;
    bool stores = find_spill_slots(insn, &slots);
    for (const_rtx slot : slots)
        if (MEM_OFFSET_KNOWN_P(slot))
            offsets->safe_push(MEM_OFFSET(slot));
    if (!slots.is_empty())
        return stores ? "spill" : "reload";
    rtx pattern = PATTERN(insn), *found = find_expression(&pattern, is_pair_of_slots);
    if (!found)
        return nullptr;
    offsets->safe_push(MEM_OFFSET(*found));
    offsets->safe_push(MEM_OFFSET(*found) + exact_div(GET_MODE_SIZE(GET_MODE(*found)), 2));
    return GET_CODE(pattern) == SET && SET_DEST(pattern) == *found ? "spill" : "reload";
}

/* Later passes move and merge instructions, so they are known by what they do.  */
static const char *role_of(const rtx_insn *insn, vec<poly_int64> *slots)
{
    if (prologue_contains(insn))
        return "prologue";
    if (epilogue_contains(insn))
        return "epilogue";
    if (const char *role = slot_role(insn, slots))
        return role;
    const_rtx set = PATTERN(insn);
    return GET_CODE(set) == SET && REG_P(SET_DEST(set)) && REG_P(SET_SRC(set)) ? "copy" : nullptr;
}

static void describe_line(json::object *entry, const rtx_insn *insn)
{
    set_location(entry, "location", user_location(insn));
    auto_vec<poly_int64, 2> slots;
    if (const char *role = role_of(insn, &slots))
        entry->set("role", json_text(role));
    if (slots.is_empty() || !page.frame_base)
        return;
    /* A pair's registers are written in the order of their addresses.  */
    if (slots.length() == 2 && known_gt(slots[0], slots[1]))
        std::swap(slots[0], slots[1]);
    json::array *places = add_array(entry, "slots");
    for (poly_int64 offset : slots)
        places->append(json_text(name_slot(&page.scratch, offset)));
}

void record_assembly(const rtx_insn *element, const char *text)
{
    if (!page.assembly)
        page.assembly = add_array(page.object, "assembly");
    each_code_line(text, strlen(text), [=](const char *line) {
        json::object *entry = add_object(page.assembly);
        entry->set("text", json_text(line));
        if (INSN_P(element) && ISBLANK(*line))
            describe_line(entry, element);
    });
}
