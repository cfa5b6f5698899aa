/* Our passes, in the order in which they run.  The arguments, the gates, `stats', dumps, the record,
   shadow mode and the help all read this list, and passes.h explains its columns.

   PASS (id, name, summary, place, when, entry, checker, traits)  */
PASS(VREGS, "vregs", "turning virtual registers into real ones", replacing("vregs"), always,
     vregs_entry, vregs_checker, AT_O0)
PASS(DOM, "dom", "dominators", before("into_cfglayout"), dom_is_inspected, dom_entry, own_checks,
     SAME_CODE)
PASS(CANARY, "canary", "a canary for dynamic arrays", before("into_cfglayout"), canary_is_needed,
     canary_entry, own_checks, AT_O0 | WITH_IRA | WITH_EPILOGUE)
PASS(BINDS, "binds", "the debug binds that GCC lacks", before("into_cfglayout"), has_debug_binds,
     binds_entry, own_checks, WITH_VARTRACK)
PASS(CSE, "cse", "removing redundancy (GCC's cse, cprop and pre)",
     replacing_twice("cse1", {"cprop", "rtl pre", "cse_local", "cse2"}, "outof_cfglayout"),
     is_optimised, cse_entry, values_checker, 0)
PASS(DISPATCH, "dispatch", "addresses in an interpreter's handlers", before("auto_inc_dec"),
     is_handler, dispatch_entry, own_checks, WITH_IRA | USES_DATAFLOW)
PASS(IRA, "ira", "register allocation (GCC's ira and reload)", replacing("ira", "reload"), always,
     ra_entry, allocation_checker, AT_O0)
PASS(EPILOGUE, "epilogue", "prologues, epilogues and shrink-wrapping",
     replacing("pro_and_epilogue", nullptr, LATE_FRAME_PASS), always, frame_entry, frame_checker,
     AT_O0 | USES_DATAFLOW)
PASS(POSTRELOAD, "postreload", "cleaning up allocated code",
     replacing_all({"postreload", "ree", "dse2", "sched_fusion", "peephole2", "cprop_hardreg"},
                   "rtl_dce"),
     is_optimised, postreload_entry, equivalence_checker, USES_DATAFLOW)
PASS(BBRO, "bbro", "the order of blocks", replacing("bbro"), is_optimised, bbro_entry,
     layout_checker, 0)
PASS(SCHED, "sched", "scheduling (GCC's sched1 and sched2)", replacing_all({"sched1"}, "sched2"),
     is_optimised, sched_entry, equivalence_checker, USES_DATAFLOW)
PASS(VARTRACK, "vartrack", "variables' locations for debuggers", replacing("vartrack"), always,
     vartrack_entry, own_checks, 0)
PASS(FINAL, "final", "writing the assembly", replacing("final"), always, final_entry, final_checker,
     AT_O0 | SAME_CODE)
