/* { dg-options "conventions -march=armv8.2-a+sve -pedantic-errors" } */
#if !__has_attribute(preserve_none) || !__has_attribute(__preserve_most__)
#error "an attribute is missing"
#endif

#define NONE __attribute__((preserve_none))
#define MOST __attribute__((preserve_most))
#define VECTOR __attribute__((aarch64_vector_pcs))

NONE void none(void);
MOST void most(void);
void standard(void);

NONE void (*same)(void) = none;
void (*lost)(void) = none;            /* { dg-error "incompatible pointer type" } */
MOST void (*gained)(void) = standard; /* { dg-error "incompatible pointer type" } */
NONE void (*other)(void) = most;      /* { dg-error "incompatible pointer type" } */
void none(void);                      /* { dg-error "conflicting types" } */

NONE MOST void both(void);         /* { dg-error "not compatible" } */
NONE VECTOR void after(void);      /* { dg-error "not compatible" } */
VECTOR MOST void before(void);     /* { dg-error "not compatible" } */
NONE void scalable(__SVInt8_t);    /* { dg-error "an SVE function type" } */
MOST __SVBool_t predicate(void);   /* { dg-error "an SVE function type" } */
NONE void variadic(int, ...);      /* { dg-error "a variadic function type" } */
typedef MOST void print(int, ...); /* { dg-error "a variadic function type" } */
NONE int variable;                 /* { dg-warning "only applies to function types" } */
