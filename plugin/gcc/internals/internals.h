/* Every reach into state that GCC does not mean plugins to touch.  Each comment says what is assumed.
   testsuite/rtlbe.dg/driver/internals.sh has a check under each function's name, which fails on a
   GCC that breaks the assumption.  */
#pragma once

/* pass_order.cc.  Passes form a tree through `next' and `sub', which the pass manager only follows.  */

/* The first RTL pass called NAME, from START on or else in the whole pipeline.  */
opt_pass *find_pass(opt_pass *start, const char *name);

/* Puts PASS after PREDECESSOR and returns it.  It has no dump, or else that of SHARING.  */
opt_pass *splice_pass(opt_pass *pass, opt_pass *predecessor, const opt_pass *sharing);

/* Moves PASS, which comes later in the same list, to just after PREDECESSOR.  */
void move_pass_up(opt_pass *pass, opt_pass *predecessor);

/* Assumes that the compiler is the first of the loaded objects, and that a pass begins with a
   pointer to its table of virtual functions, which lies in the object that defines its class.  */
bool is_pass_of_gcc(const opt_pass *pass);

/* True if another plugin watches each pass run, or has the last word at the gates.  GCC tells that
   only in a table for people, with a line "EVENT | PLUGIN..." in the order of calling.  */
bool has_onlookers(const char *plugin_name);

/* dump_files.cc.  A dump is written if its `pstate' is set, and takes remarks if `alt_state' is.  */

bool is_dumped(const opt_pass *pass);

/* As -fdump-rtl-NAME with FLAGS appended, for a pass that did not exist when GCC read its flags.  */
void enable_dump(const opt_pass *pass, const char *flags);

/* Turns off all remarks, and every dump but those with the numbers KEPT.  */
void keep_only_dumps(const vec<int> &kept);

/* True if the user asked for PASS's missed optimisations.  That outlasts keep_only_dumps.  */
bool wants_missed_remarks(const opt_pass *pass);

/* Writes TEXT where the remarks of the dump NUMBER go, and leaves the dump itself closed.  */
void write_as_remarks(int number, const vec<char> &text);

/* command_line.cc.  GCC keeps its decoded options in an array, and copies that into debug information
   and LTO objects.  The driver passes its own on in the environment, each in single quotes.  */

/* The arguments of each option with CODE, in order.  One without an argument gives "".  */
auto_vec<const char *> option_arguments(size_t code);

/* All that the compiler proper was given, but for the names of its input and its output.  */
auto_vec<const char *> option_texts(void);

/* Drops the folder from -fplugin=PATH, so that the output does not depend on it.  */
void forget_plugin_path(const char *plugin_name);

/* False if the compiler was started by hand.  */
bool has_driver(void);

/* True if the driver was given an option that begins with START.  End it with ' to match it whole.  */
bool driver_has(const char *start);

/* old_allocator.cc.  Debug information and variable tracking ask GCC's old allocator, `reload', where
   the soft pointers went.  */

/* Decides whether the frame pointer is needed.  GCC reads the blocks only for asm statements, and
   needs dataflow for that, so they are hidden if there is none.  */
void choose_frame_pointer(void);

/* Fills `reload's private tables, through a costing routine that does little else when it sees no
   blocks and no instructions.  */
void publish_eliminations(void);

/* Undoes that, for a function that GCC's allocator takes.  */
void restore_gcc_allocator(void);

/* final_state.cc.  */

/* Runs WRITE and gives, from malloc, the assembly that it would have written.  */
template <typename action> char *capture_assembly(action write)
{
    char *text = nullptr;
    size_t size;
    FILE *real = asm_out_file;
    asm_out_file = open_memstream(&text, &size);
    if (!asm_out_file)
        xmalloc_failed(BUFSIZ);
    write();
    fclose(asm_out_file);
    asm_out_file = real;
    return text;
}

/* %= is the number of elements that the file has had so far, and GCC writes thunks and perhaps some
   functions of the same file.  Its private counter can be read by printing %=, and raised by showing
   it a deleted note.  Both are slow, so we count our own share apart until GCC is about to write.  */
void serial_count_element(void);
long serial_number(void);
void hand_serial_count_to_gcc(void);

/* A branch picks its short or long form by its distance from two variables, which this sets.  */
void set_current_address(const rtx_insn *insn);

/* Has GCC choose the length of each branch while the chain holds only ELEMENTS, which include both
   its ends.  Assumes that the addresses of the others are then never read.  */
void shorten_branches_among(const vec<rtx_insn *> &elements);

/* diagnostics.cc.  The global context of diagnostics may be changed between any two of them.  */

struct warning_policy {
    bool as_errors, in_system_headers;
};

/* Sets POLICY, and returns the one that held.  */
warning_policy exchange_warning_policy(warning_policy policy);

/* Silences warnings, and from now on calls HANDLER with the plain text of each error.  */
void intercept_errors(void (*handler)(const char *message));

/* function_state.cc.  */

/* GCC's passes that set dataflow up and take it down can be run at any time before allocation.  */
void start_dataflow(void);
void end_dataflow(void);

/* Takes the place of an analysis that nobody reads: GCC cannot free liveness that was never set
   up.  */
void make_dataflow_freeable(void);

/* A guess for sizing arrays, from the private counter of debug instructions.  Any value is safe.  */
unsigned estimate_real_insns(void);

/* Alias analysis takes the one assignment to a register for its only value, unless the target's table
   gives it a base on entry.  Of x8 to x28, this gives x0's base to those in INCOMING alone.  */
void set_incoming_alias_bases(const_hard_reg_set incoming);

/* The target's code for separate saves finds each slot in the layout, and does not mind its order.  */
void set_save_offset(unsigned regno, poly_int64 offset);

/* GCC's `postreload' folds additions into the addresses of an asm, even if the asm clobbers the new
   base.  If INSN is an asm, this repeats its clobbers just before it, which that pass respects.
   Assumes that no pass deletes dead code in between.  */
void protect_asm_addresses(rtx_insn *insn);
