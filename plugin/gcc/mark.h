/* What an output says of rtlbe: that our allocator made its code, and nothing of where the plugin
   lies.  */
#pragma once

void mark_install(const char *plugin_name);

/* Notes that our allocator makes some of this process's output.  */
void mark_allocation(void);
