/* Assigning to a virtual register moves the real one by the opposite offset.  Only RTL can say
   so.  The dynamic area lies 16 bytes up under -fstack-clash-protection in a function that calls
   alloca, and otherwise above the outgoing arguments, which are none here.  */
/* { dg-options "-O2 dump=vregs" } */
/* clang-format off */
void __RTL(startwith("vregs")) set_dynamic_area(void)
{
(function "set_dynamic_area"
  (insn-chain
    (block 2
      (edge-from entry (flags "FALLTHRU"))
      (cnote 1 [bb 2] NOTE_INSN_BASIC_BLOCK)
      (cinsn 2 (set (reg:DI virtual-stack-dynamic) (reg:DI x0)))
      (edge-to exit (flags "FALLTHRU")))))
}

/* { dg-final { scan-file c.*.rtlbe_vregs "set \\(reg/f:DI 31 sp\\)" } } */
