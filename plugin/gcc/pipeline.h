/* Puts our passes into GCC's pipeline, and decides for each function whose pass runs.  */
#pragma once

void pipeline_install(const char *plugin_name);
