/* Lets the target lay out and build the frame of a function with one of the conventions.  It saves
   whatever the ABI keeps, but it must be told that the ABI is the standard one, and its temporaries
   must move out of the way.  */
#include "gcc/gcc.h"

extern "C" {
#include "core/abi/scratch.h"
}
#include "gcc/conventions/attributes.h"
#include "gcc/target/hidden.h"
#include "gcc/target/hooks.h"

static struct {
    decltype(targetm.gen_prologue) gen_prologue, gen_epilogue;
    decltype(targetm.shrink_wrap.get_separate_components) get_separate_components;
} stock;

/* While one of these lives, the function's ABI has its own registers and the standard one's number,
   from which the target learns how much of a vector register to save.  */
class standard_number
{
  public:
    standard_number() : m_own(crtl->abi)
    {
        static predefined_function_abi standard;
        if (!convention_of_abi(m_own->id()))
            return;
        if (standard.full_reg_clobbers() != m_own->full_reg_clobbers())
            standard.initialize(ARM_PCS_AAPCS64, m_own->full_reg_clobbers());
        crtl->abi = &standard;
    }
    standard_number(const standard_number &) = delete;
    ~standard_number()
    {
        crtl->abi = m_own;
    }

  private:
    const predefined_function_abi *m_own;
};

/* Makes HOOK see the standard number.  Hooks of one type each need their own INSTANCE.  */
template <int instance = 0, typename result, typename... parameters>
static void show_standard_number(result (*&hook)(parameters...))
{
    static result (*wrapped)(parameters...);
    wrapped = hook;
    hook = [](parameters... arguments) {
        standard_number disguise;
        return wrapped(arguments...);
    };
}

static bool is_temporary(const_rtx x)
{
    return REG_P(x) && IN_RANGE(REGNO(x), PROBE_STACK_FIRST_REGNUM, EP1_REGNUM);
}

template <typename visitor> static void visit_registers(rtx *place, visitor visit)
{
    walk_rtl(place, [&](rtx *part) {
        if (is_temporary(*part))
            visit(part);
        return true;
    });
}

/* Calls VISIT with the place of each temporary in INSN.  None is ever loaded or stored: those same
   registers are then being saved or restored.  */
template <typename visitor> static void visit_temporaries(rtx_insn *insn, visitor visit)
{
    if (contains_mem_rtx_p(PATTERN(insn)) && recog_memoized(insn) != CODE_FOR_stack_tie)
        return each_expression(PATTERN(insn), [&](rtx x) {
            if (MEM_P(x))
                visit_registers(&XEXP(x, 0), visit);
        });
    visit_registers(&PATTERN(insn), visit);
    for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
        if (GET_CODE(note) == EXPR_LIST && REG_NOTE_KIND(note) != REG_CFA_RESTORE)
            visit_registers(&XEXP(note, 0), visit);
}

static scratch_step read_step(rtx_insn *insn)
{
    scratch_step step = {};
    rtx pattern = PATTERN(insn);
    visit_temporaries(insn, [&](rtx *place) {
        abi_registers bit = 1U << (REGNO(*place) - R0_REGNUM);
        bool written = reg_set_p(*place, pattern);
        step.writes |= written ? bit : 0;
        step.reads |= !written || reg_referenced_p(*place, pattern) ? bit : 0;
    });
    return step;
}

/* Those that neither convention passes an ordinary argument in.  */
static const unsigned CANDIDATES[] = {R8_REGNUM, R16_REGNUM, R17_REGNUM, R18_REGNUM, R19_REGNUM};

static bool is_live_on_entry(unsigned regno)
{
    if (regno == STATIC_CHAIN_REGNUM)
        return DECL_STATIC_CHAIN(current_function_decl);
    rtx address = targetm.calls.struct_value_rtx(TREE_TYPE(current_function_decl), true);
    return cfun->returns_struct && address && REGNO(address) == regno;
}

/* Every epilogue of a function has the same temporaries, so that one can stand for all.  */
static bool is_read_by_sibcall(unsigned regno)
{
    edge exit;
    edge_iterator i;
    FOR_EACH_EDGE (exit, i, EXIT_BLOCK_PTR_FOR_FN(cfun)->preds) {
        rtx_insn *last = BB_END(exit->src);
        if (last && CALL_P(last) && SIBLING_CALL_P(last) &&
            (refers_to_regno_p(regno, PATTERN(last)) || find_regno_fusage(last, USE, regno)))
            return true;
    }
    return false;
}

static abi_registers spare_registers(bool (*is_busy)(unsigned regno))
{
    abi_registers spare = 0;
    for (unsigned regno : CANDIDATES)
        if (crtl->abi->clobbers_full_reg_p(regno) && !fixed_regs[regno] && !is_busy(regno))
            spare |= 1U << (regno - R0_REGNUM);
    return spare;
}

static void rename_temporaries(rtx_insn *sequence, bool (*is_busy)(unsigned regno))
{
    auto_vec<rtx_insn *> insns;
    auto_vec<scratch_step> steps;
    for (rtx_insn *insn = sequence; insn; insn = NEXT_INSN(insn))
        if (INSN_P(insn))
            if (scratch_step step = read_step(insn); step.reads | step.writes) {
                insns.safe_push(insn);
                steps.safe_push(step);
            }
    if (steps.is_empty())
        return;
    if (!scratch_rename(steps.address(), steps.length(), spare_registers(is_busy))) {
        if (!seen_error())
            sorry_at(DECL_SOURCE_LOCATION(current_function_decl),
                     "too many registers are reserved to build the frame of a %qs function",
                     convention_of_abi(crtl->abi->id())->name);
        return;
    }
    for (unsigned i = 0; i < insns.length(); i++) {
        PATTERN(insns[i]) = copy_rtx(PATTERN(insns[i])); /* An address may be shared.  */
        visit_temporaries(insns[i], [&](rtx *place) {
            unsigned regno = R0_REGNUM + steps[i].renamed[REGNO(*place) - R0_REGNUM];
            *place = gen_rtx_REG(GET_MODE(*place), regno);
        });
    }
}

static rtx_insn *make_prologue(void)
{
    const abi_description *convention = convention_of_abi(crtl->abi->id());
    if (!convention)
        return stock.gen_prologue();
    if (aarch64_track_speculation && !seen_error() &&
        convention->general_kept >> SPECULATION_TRACKER_REGNUM & 1)
        sorry_at(DECL_SOURCE_LOCATION(current_function_decl),
                 "%qs together with %<-mtrack-speculation%>", convention->name);
    rtx_insn *sequence = (standard_number(), stock.gen_prologue());
    delay_cfa_until_copied(sequence);
    rename_temporaries(sequence, is_live_on_entry);
    return sequence;
}

/* In a leaf, the target would count on x12 still holding what the prologue left there.  */
template <typename generator> static rtx_insn *make_any_epilogue(generator generate)
{
    if (!convention_of_abi(crtl->abi->id()))
        return generate();
    bool is_leaf = crtl->is_leaf;
    crtl->is_leaf = false;
    rtx_insn *sequence = (standard_number(), generate());
    crtl->is_leaf = is_leaf;
    rename_temporaries(sequence, is_read_by_sibcall);
    return sequence;
}

static rtx_insn *make_epilogue(void)
{
    return make_any_epilogue(stock.gen_epilogue);
}

/* The unwinder restores only what the standard convention keeps.  Any other register is lost by the
   time a landing pad is reached, so its save cannot wait until a block needs it.  */
static sbitmap find_separable_saves(void)
{
    sbitmap separable = (standard_number(), stock.get_separate_components());
    if (convention_of_abi(crtl->abi->id()) && vec_safe_length(cfun->eh->lp_array) > 1)
        for (unsigned regno = 0; regno <= LAST_SAVED_REGNUM; regno++)
            if (eh_edge_abi.clobbers_full_reg_p(regno))
                bitmap_clear_bit(separable, regno);
    return separable;
}

void prologues_install(void)
{
    auto &components = targetm.shrink_wrap;
    stock.gen_prologue = replace_hook(targetm.gen_prologue, make_prologue);
    stock.gen_epilogue = replace_hook(targetm.gen_epilogue, make_epilogue);
    wrap_open_epilogue([](auto generate) { return make_any_epilogue(generate); });
    stock.get_separate_components =
        replace_hook(components.get_separate_components, find_separable_saves);
    show_standard_number(targetm.compute_frame_layout);
    show_standard_number<0>(components.emit_prologue_components);
    show_standard_number<1>(components.emit_epilogue_components);
    visit_save_cost_hook([](auto &hook) { show_standard_number(hook); });
}
