/* Loading the plugin does not change a program's ABI.  */
#if __has_attribute(preserve_none) || __has_attribute(preserve_most)
#error "an attribute is on without the argument"
#endif

__attribute__((preserve_none)) void f(void); /* { dg-warning "directive ignored" } */
