/* Runs our passes as the arguments ask, and keeps the journal of what they did.  The pipeline
   calls these as each function goes through it.  */
#pragma once

#include "gcc/options.h"

void runner_install(void);

/* Gives the number by which GCC knows the dump of PASS.  */
void runner_set_dump(pass_id pass, int number);

/* Applies only, skip and limit to the current function.  The shadow process is born here.  */
void runner_begin_function(void);

/* The same answer before that call, for a PASS that is to replace GCC's.  */
bool runner_will_replace(pass_id pass);

/* True if, in this process, PASS should be ours for the current function.  */
bool runner_wants(pass_id pass);

/* These enclose a pass whether it is ours or GCC's, so that both are measured alike.  */
void runner_begin_pass(pass_id pass);
void runner_end_pass(pass_id pass);

/* These enclose one of GCC's passes whose time belongs with that of PASS, which comes later.  */
void runner_start_charging(pass_id pass);
void runner_stop_charging(void);

/* Runs our PASS on the current function, with its checker.  */
void runner_execute(pass_id pass);

/* Has the analysis PASS serve the pass of GCC's that is about to run.  */
void runner_serve(pass_id pass);

/* Ends the shadow run and prints the statistics.  */
void runner_finish(void);
