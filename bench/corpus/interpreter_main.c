/* A stack machine whose handlers end in guaranteed tail calls, as CPython's do.  It runs programs of
   calls, loops, arrays, floating point and hash tables, and checks what each computes.  */
#include "driver.h"

#if defined __rtlbe_musttail
#define MUSTTAIL __rtlbe_musttail
#else
#define MUSTTAIL __attribute__((musttail))
#endif
#define HANDLER __attribute__((preserve_none))

/* clang-format off */
#define OPERATIONS(X)                                                                              \
    X(PUSH) X(LOAD) X(STORE) X(BUMP) X(DUP) X(DROP) X(SWAP)                                        \
    X(ADD) X(SUB) X(MUL) X(DIV) X(MOD) X(AND) X(XOR) X(SHL) X(SHR)                                 \
    X(REAL) X(WHOLE) X(FADD) X(FSUB) X(FMUL) X(FDIV) X(FLESS)                                      \
    X(JUMP) X(IF_ZERO) X(IF_LESS) X(IF_EQUAL) X(CALL) X(RETURN) X(HALT)                            \
    X(GET) X(SET) X(FIND) X(INSERT)
/* clang-format on */

#define NUMBER(name) name,
enum operation { OPERATIONS(NUMBER) LABEL };

struct instruction {
    uint8_t operation, local;
    int16_t operand;
};

typedef union {
    int64_t whole;
    double real;
} value;

enum { LOCALS = 6, STACK_SIZE = 1024, ARRAY_SIZE = 20000, TABLE_SIZE = 4096 };

struct frame {
    const struct instruction *resume;
    value locals[LOCALS];
};

struct machine {
    long fuel; /* Jumps and calls use it up, so that a host could interrupt the program.  */
    long pauses;
    const char *error;
    struct frame frames[64];
    value stack[STACK_SIZE];
    int32_t array[ARRAY_SIZE];
    struct {
        int64_t key, value; /* The key is stored plus one.  */
    } table[TABLE_SIZE];
};

#define STATE                                                                                      \
    const struct instruction *pc, value *sp, int64_t top, struct frame *frame, struct machine *vm
typedef HANDLER int64_t handler(STATE);

#define DECLARE(name) static handler op_##name;
OPERATIONS(DECLARE)
#define ADDRESS(name) op_##name,
static handler *const handlers[] = {OPERATIONS(ADDRESS)};

#define GO(target) MUSTTAIL return target(pc, sp, top, frame, vm)
#define DISPATCH GO(handlers[pc->operation])
#define NEXT                                                                                       \
    pc++;                                                                                          \
    DISPATCH
#define FAIL_IF(condition, message)                                                                \
    if (__builtin_expect(condition, 0)) {                                                          \
        vm->error = message;                                                                       \
        GO(fail);                                                                                  \
    }
#define OP(name) static HANDLER int64_t op_##name(STATE)

static __attribute__((noinline)) HANDLER int64_t fail(STATE)
{
    return -1;
}

static __attribute__((noinline)) void refuel(struct machine *vm)
{
    vm->pauses++;
    vm->fuel = 1000;
}

static __attribute__((noinline)) HANDLER int64_t pause(STATE)
{
    refuel(vm);
    DISPATCH;
}

static inline HANDLER int64_t jump(STATE)
{
    pc += pc->operand;
    if (__builtin_expect(--vm->fuel < 0, 0)) {
        GO(pause);
    }
    DISPATCH;
}

OP(PUSH)
{
    sp++->whole = top;
    top = pc->operand;
    NEXT;
}

OP(LOAD)
{
    sp++->whole = top;
    top = frame->locals[pc->local].whole;
    NEXT;
}

OP(STORE)
{
    frame->locals[pc->local].whole = top;
    top = (--sp)->whole;
    NEXT;
}

OP(BUMP)
{
    frame->locals[pc->local].whole += pc->operand;
    NEXT;
}

OP(DUP)
{
    sp++->whole = top;
    NEXT;
}

OP(DROP)
{
    top = (--sp)->whole;
    NEXT;
}

OP(SWAP)
{
    int64_t below = sp[-1].whole;
    sp[-1].whole = top;
    top = below;
    NEXT;
}

#define CHECKED(name, overflows)                                                                   \
    OP(name)                                                                                       \
    {                                                                                              \
        int64_t result;                                                                            \
        FAIL_IF(overflows(sp[-1].whole, top, &result), "overflow")                                 \
        sp--;                                                                                      \
        top = result;                                                                              \
        NEXT;                                                                                      \
    }
CHECKED(ADD, __builtin_add_overflow)
CHECKED(SUB, __builtin_sub_overflow)
CHECKED(MUL, __builtin_mul_overflow)

#define BINARY(name, operator, is_wrong)                                                           \
    OP(name)                                                                                       \
    {                                                                                              \
        FAIL_IF(is_wrong, "bad operand")                                                           \
        top = (--sp)->whole operator top;                                                          \
        NEXT;                                                                                      \
    }
BINARY(DIV, /, top <= 0)
BINARY(MOD, %, top <= 0)
BINARY(AND, &, 0)
BINARY(XOR, ^, 0)
BINARY(SHL, <<, (uint64_t)top > 62)
BINARY(SHR, >>, (uint64_t)top > 63)

OP(REAL)
{
    top = (value){.real = top}.whole;
    NEXT;
}

OP(WHOLE)
{
    top = (value){top}.real;
    NEXT;
}

#define FLOATING(name, operator, member)                                                           \
    OP(name)                                                                                       \
    {                                                                                              \
        top = (value){.member = (--sp)->real operator(value){top}.real}.whole;                     \
        NEXT;                                                                                      \
    }
FLOATING(FADD, +, real)
FLOATING(FSUB, -, real)
FLOATING(FMUL, *, real)
FLOATING(FDIV, /, real)
FLOATING(FLESS, <, whole)

OP(JUMP)
{
    GO(jump);
}

#define BRANCH(name, operands, condition)                                                          \
    OP(name)                                                                                       \
    {                                                                                              \
        int is_taken = condition;                                                                  \
        sp -= operands;                                                                            \
        top = sp->whole;                                                                           \
        if (is_taken) {                                                                            \
            GO(jump);                                                                              \
        }                                                                                          \
        NEXT;                                                                                      \
    }
BRANCH(IF_ZERO, 1, !top)
BRANCH(IF_LESS, 2, sp[-1].whole < top)
BRANCH(IF_EQUAL, 2, sp[-1].whole == top)

/* The argument becomes the first local.  */
OP(CALL)
{
    FAIL_IF(frame == &vm->frames[COUNT(vm->frames) - 1], "too deep")
    frame++;
    frame->resume = pc + 1;
    frame->locals[0].whole = top;
    top = (--sp)->whole;
    GO(jump);
}

OP(RETURN)
{
    pc = frame--->resume;
    DISPATCH;
}

OP(HALT)
{
    return top;
}

OP(GET)
{
    FAIL_IF((uint64_t)top >= ARRAY_SIZE, "bad index")
    top = vm->array[top];
    NEXT;
}

OP(SET)
{
    FAIL_IF((uint64_t)sp[-1].whole >= ARRAY_SIZE, "bad index")
    vm->array[sp[-1].whole] = top;
    sp -= 2;
    top = sp->whole;
    NEXT;
}

/* Sets *SLOT to where KEY is, or would go.  The table never fills.  */
static __attribute__((noinline)) int look_up(const struct machine *vm, int64_t key, size_t *slot)
{
    size_t at = (uint64_t)key * 0x9e3779b97f4a7c15u >> 52;
    while (vm->table[at].key && vm->table[at].key != key + 1)
        at = (at + 1) % TABLE_SIZE;
    *slot = at;
    return vm->table[at].key != 0;
}

OP(FIND)
{
    size_t slot;
    top = look_up(vm, top, &slot) ? vm->table[slot].value : 0;
    NEXT;
}

OP(INSERT)
{
    size_t slot;
    if (!look_up(vm, sp[-1].whole, &slot))
        vm->table[slot].key = sp[-1].whole + 1;
    vm->table[slot].value = top;
    sp -= 2;
    top = sp->whole;
    NEXT;
}

/* In the programs below, a jump names the number of a LABEL.  */
/* clang-format off */
#define N(number) {PUSH, 0, number}
#define R(number) N(number), {REAL}
#define L(local) {LOAD, local}
#define S(local) {STORE, local}
#define AT(label) {LABEL, 0, label}
#define TO(operation, label) {operation, 0, label}
#define WHILE_BELOW(local, limit, label) {BUMP, local, 1}, L(local), N(limit), TO(IF_LESS, label)

static const struct instruction fibonacci[] = {
    N(23), TO(CALL, 0), {HALT},
    AT(0), L(0), N(2), TO(IF_LESS, 1),
    L(0), N(1), {SUB}, TO(CALL, 0), L(0), N(2), {SUB}, TO(CALL, 0), {ADD}, {RETURN},
    AT(1), L(0), {RETURN}};

static const struct instruction count_primes[] = {
    N(2), S(0),
    AT(0), L(0), {GET}, TO(IF_ZERO, 1), TO(JUMP, 3),
    AT(1), {BUMP, 2, 1}, L(0), {DUP}, {MUL}, S(1),
    AT(2), N(ARRAY_SIZE - 1), L(1), TO(IF_LESS, 3),
    L(1), N(1), {SET}, L(1), L(0), {ADD}, S(1), TO(JUMP, 2),
    AT(3), WHILE_BELOW(0, ARRAY_SIZE, 0), L(2), {HALT}};

static const struct instruction collatz_steps[] = {
    N(1), S(0),
    AT(0), L(0), S(1),
    AT(1), L(1), N(1), TO(IF_EQUAL, 3), {BUMP, 2, 1},
    L(1), N(1), {AND}, TO(IF_ZERO, 2), L(1), N(3), {MUL}, N(1), {ADD}, S(1), TO(JUMP, 1),
    AT(2), L(1), N(2), {DIV}, S(1), TO(JUMP, 1),
    AT(3), WHILE_BELOW(0, 1001, 0), L(2), {HALT}};

/* Leibniz's series, in thousandths.  It ends when a term is under 1 / 5000.  */
static const struct instruction pi[] = {
    R(4), S(1), R(1), S(0),
    AT(0), L(2), L(1), L(0), {FDIV}, {FADD}, S(2), R(0), L(1), {FSUB}, S(1),
    L(0), R(2), {FADD}, {DUP}, S(0), R(20000), {SWAP}, {FLESS}, TO(IF_ZERO, 0),
    L(2), R(1000), {FMUL}, {WHOLE}, {HALT}};

/* Counts how often each square occurs modulo a prime, and adds up the counts as they grow.  */
static const struct instruction equal_squares[] = {
    AT(0), L(0), L(0), {MUL}, N(2003), {MOD}, {DUP}, N(3), {SHL}, {XOR}, N(0), {SHR}, S(1),
    L(1), L(1), {FIND}, {DUP}, L(2), {ADD}, S(2), N(1), {ADD}, {INSERT}, L(1), {DROP},
    WHILE_BELOW(0, 10 * 2003, 0), L(2), {HALT}};

static const struct instruction endless_recursion[] = {AT(0), N(0), TO(CALL, 0)};
/* clang-format on */

static struct machine machine;

static int64_t run(const struct instruction *source, size_t length)
{
    struct instruction code[64];
    int labels[4], count = 0;
    CHECK(length <= COUNT(code));
    for (size_t i = 0; i < length; i++)
        if (source[i].operation == LABEL)
            labels[source[i].operand] = count;
        else
            code[count++] = source[i];
    for (int i = 0; i < count; i++)
        if (code[i].operation >= JUMP && code[i].operation <= CALL)
            code[i].operand = labels[code[i].operand] - i;
    memset(&machine, 0, sizeof machine);
    return handlers[code->operation](code, machine.stack, 0, machine.frames, &machine);
}

#define RUN(program) run(program, COUNT(program))

int main(void)
{
    CHECK(RUN(fibonacci) == 28657 && machine.pauses > 0);
    CHECK(RUN(count_primes) == 2262);
    CHECK(RUN(collatz_steps) == 59542);
    CHECK(RUN(pi) == 3141);
    /* 1001 squares occur 20 times each, and zero 10 times.  */
    CHECK(RUN(equal_squares) == 1001 * (20 * 19 / 2) + 10 * 9 / 2);
    CHECK(RUN(endless_recursion) == -1 && !strcmp(machine.error, "too deep"));
    puts("interpreter: 6 programs ran");
}
