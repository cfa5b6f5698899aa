/* The preferred stack boundary becomes a constant, in a register where the pattern needs one.  */
/* { dg-options "-O2 dump=vregs" } */
/* clang-format off */
long __RTL(startwith("vregs")) times_boundary(void)
{
(function "times_boundary"
  (insn-chain
    (block 2
      (edge-from entry (flags "FALLTHRU"))
      (cnote 1 [bb 2] NOTE_INSN_BASIC_BLOCK)
      (cinsn 2 (set (reg:DI x0) (mult:DI (reg:DI x1) (reg:DI virtual-preferred-stack-boundary))))
      (cinsn 3 (use (reg:DI x0)))
      (edge-to exit (flags "FALLTHRU")))))
}

/* { dg-final { scan-file c.*.rtlbe_vregs "new +r\[0-9\]+=0x10\n.*why +it needs a plain" } } */
