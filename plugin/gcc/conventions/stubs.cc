/* Stops a program whose linker would let the lazy resolver destroy arguments.

   Code takes a function's address from the global offset table, but static data cannot.  In an
   executable that is not position-independent, the linker then makes a stub the function's address,
   for everyone.  gold binds that stub lazily in spite of our mark.  The compiler cannot know how an
   object will be linked, so an object with such data looks at the addresses when the program
   starts.  */
#include "gcc/gcc.h"

#include "gcc/conventions/attributes.h"
#include "gcc/internals/internals.h"
#include "gcc/target/hooks.h"

static decltype(targetm.asm_out.integer) stock_integer;

/* The symbols, in the order in which the data named them.  */
static vec<const char *> exposed;

static bool write_integer(rtx x, unsigned size, int is_aligned)
{
    tree function = SYMBOL_REF_P(x) ? SYMBOL_REF_DECL(x) : NULL_TREE;
    if (function && TREE_CODE(function) == FUNCTION_DECL && DECL_EXTERNAL(function) &&
        fears_lazy_binding(TREE_TYPE(function)) && !targetm.binds_local_p(function))
        exposed.safe_push(xstrdup(XSTR(x, 0)));
    return stock_integer(x, size, is_aligned);
}

/* gold's stub is `adrp x16, PAGE; ldr x17, [x16, OFFSET]; add ...; br x17'.  While it is unbound,
   that slot leads to `stp x16, x30, [sp, -16]!'.  Each `%s' makes a loaded instruction
   little-endian.  */
static const char CHECK[] = R"(.Lrtlbe_exposed_end:
	.section	.init_array.00000,"aw"
	.p2align	3
	.xword	.Lrtlbe_check_stubs
	.section	.rodata
.Lrtlbe_complaint:
	.ascii	"rtlbe: a preserve_none or preserve_most function is bound lazily, which would destroy "
	.ascii	"x9 to x15: link with -z now, with -pie, or with another linker than gold\n"
.Lrtlbe_complaint_end:
	.section	.text.startup,"ax",@progbits
	.p2align	2
.Lrtlbe_check_stubs:
	hint	34
	adrp	x0, .Lrtlbe_exposed
	add	x0, x0, :lo12:.Lrtlbe_exposed
	ldr	x1, =.Lrtlbe_exposed_end - .Lrtlbe_exposed
1:	subs	x1, x1, 8
	b.lo	2f
	ldr	x2, [x0, x1]
	cbz	x2, 1b
	ldr	w3, [x2]
	%s	w3, w3
	ldr	w4, =0x9f00001f
	ldr	w5, =0x90000010
	and	w4, w3, w4
	cmp	w4, w5
	b.ne	1b
	ldr	w4, [x2, 12]
	%s	w4, w4
	ldr	w5, =0xd61f0220
	cmp	w4, w5
	b.ne	1b
	ldr	w4, [x2, 4]
	%s	w4, w4
	and	x2, x2, -4096
	sbfx	x5, x3, 5, 19
	add	x2, x2, x5, lsl 14
	ubfx	x5, x3, 29, 2
	add	x2, x2, x5, lsl 12
	ubfx	x4, x4, 10, 12
	ldr	x2, [x2, x4, lsl 3]
	cbz	x2, 1b
	ldr	w4, [x2]
	%s	w4, w4
	ldr	w5, =0xa9bf7bf0
	cmp	w4, w5
	b.ne	1b
	mov	x0, 2
	adrp	x1, .Lrtlbe_complaint
	add	x1, x1, :lo12:.Lrtlbe_complaint
	mov	x2, .Lrtlbe_complaint_end - .Lrtlbe_complaint
	mov	x8, 64
	svc	0
	brk	1000
2:	ret
	.ltorg
)";

/* A freestanding program has no lazy resolver, and Linux has none for ILP32.  */
void stubs_write_check(void)
{
    if (exposed.is_empty() || TARGET_ILP32 || !option_arguments(OPT_ffreestanding).is_empty())
        return;
    fputs("\t.section\t.data.rel.ro,\"aw\"\n\t.p2align\t3\n.Lrtlbe_exposed:\n", asm_out_file);
    hash_set<const char *, false, nofree_string_hash> written;
    for (const char *symbol : exposed)
        if (!written.add(symbol)) {
            fputs("\t.xword\t", asm_out_file);
            assemble_name(asm_out_file, symbol);
            fputc('\n', asm_out_file);
        }
    const char *swap = BYTES_BIG_ENDIAN ? "rev" : "mov";
    fprintf(asm_out_file, CHECK, swap, swap, swap, swap);
    in_section = nullptr;
}

void stubs_install(void)
{
    stock_integer = replace_hook(targetm.asm_out.integer, write_integer);
}
