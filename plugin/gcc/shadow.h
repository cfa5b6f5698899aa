/* Shadow mode.  Just before the first function reaches our passes the compiler forks.  The real
   process leaves the shadowed passes to GCC and makes every usual output.  The shadow process runs
   ours instead, is cut off from every open file, and at its end sends back its journal and its
   assembly.  The real process compares the two runs and writes AUX.rtlbe.s.  */
#pragma once

#include "gcc/journal.h"

/* Arranges for a copy of the assembly to be kept.  FUNCTIONS is the journal that each process goes
   on filling in.  */
void shadow_install(journal *functions);

/* Forks, unless that has been done.  The shadow process writes only the dumps numbered DUMPS.  */
void shadow_start(const vec<int> &dumps);

bool in_shadow_process(void);

/* Notes, in case the shadow process dies, that PASS is starting on the current function.  */
void shadow_note_progress(pass_id pass);

/* How many bytes of assembly this process has written.  */
unsigned shadow_text_length(void);

/* True if the two runs reach final with the same code.  */
bool shadow_compares_final(void);

/* In the real process, once the assembly is complete: waits for the shadow process, reports what
   differs, writes the side file, and gives the shadow run's journal.  */
journal shadow_finish(void);

/* False for a run of the compiler that makes no code, or whose code is thrown away, as the second
   run of -fcompare-debug's is.  */
bool wants_side_files(void);

/* Removes an earlier compilation's AUX + SUFFIX, which would pass for this one's if the compiler
   were killed.  */
void remove_old_side_file(const char *suffix);

/* Gives an error, and false, if it cannot.  A regular file appears whole or not at all.  */
bool write_side_file(const char *name, const vec<char> &text);
