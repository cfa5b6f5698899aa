/* Compiles that distcc or icecream moves to another machine.  */
#pragma once

/* False if this is a server that cannot give what its client would get by itself, which has then
   been diagnosed.  The options must have been read.  */
bool remote_install(const char *plugin_name, const plugin_gcc_version *compiler);
