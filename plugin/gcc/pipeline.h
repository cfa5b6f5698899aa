/* Puts our passes into GCC's pipeline, and decides for each function whose pass runs.  */
#ifndef RTLBE_PIPELINE_H
#define RTLBE_PIPELINE_H

void pipeline_install(const char *plugin_name);

#endif
