/* The run-time library calls destructors with the standard convention.  */
/* { dg-options "conventions" } */
struct guard {
    __attribute__((preserve_none)) ~guard(); /* { dg-error "preserve_none.* a destructor" } */
} global;
