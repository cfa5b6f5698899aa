/* With partitions, the edge out of a landing pad is marked to be preserved.  It is still an ordinary
   edge, which becomes a jump when saves are put in front of its destination.  That happens in this
   function of the corpus's JSON library.  */
/* { dg-options "-O2 -w -freorder-blocks-and-partition -idirafter/usr/include" } */
#include <nlohmann/json.hpp>

auto kept_whole = &nlohmann::json::dump;
