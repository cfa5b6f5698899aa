/* Leaves out the work of GCC's that changes nothing in an unoptimised function whose passes are all
   ours.  Such a function has no dataflow: `df' stays null until some pass needs it.  The assembly
   is the same with and without the shortcuts, and under `verify' GCC's passes run after all, to
   show that they find nothing to do.  */
#pragma once

/* Looks at what dumps and other plugins ask for.  Call it once all plugins have been loaded.  */
void shortcuts_install(const char *plugin_name);

/* OURS says that rtlbe replaces every pass that it can for the current function.  */
void shortcuts_begin_function(bool ours);

/* Called at the gate of each RTL pass.  It may close the gate.  */
void shortcuts_gate(bool *open);

struct boundary_registers {
    HARD_REG_SET defined_at_entry, read_at_exit;
};

/* What GCC's dataflow says of the function's ends, after allocation.  For `verify' only: without
   dataflow the answer is that of the scan which proved the shortcut.  */
boundary_registers scanned_boundary(void);

/* What the function's caller may read, before allocation.  It works without dataflow.  */
HARD_REG_SET registers_read_at_exit(void);
