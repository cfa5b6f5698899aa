/* The shadow process: a fork of the compiler that can affect nothing but its own result.  */
#pragma once

#include "gcc/record.h"

/* Where the shadow process was when last heard of, and why it stopped early, if it did.  */
struct run_status {
    unsigned function; /* An index into the journal.  */
    pass_id pass;
    bool complete;
    char failure[256];
};

/* Makes GCC's assembly go to OWN's text as well as to its file.  The shadow process ends, and
   sends OWN back, when GCC closes that file or reports an error.  */
void process_capture_assembly(run_result *own);

/* Forks, and returns in both processes the status that they share.  Null if the system refuses,
   with errno set.  */
run_status *process_fork(void);

/* Waits for the shadow process and fills in RESULT with as much as it sent.  */
void process_collect(run_result *result);

void process_abandon(void);
