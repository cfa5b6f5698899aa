/* An instruction, given as RTL, whose operand must be a floating-point register.  */
/* clang-format off */
double __RTL(startwith("dwarf2")) root(double x)
{
(function "root"
  (insn-chain
    (block 2
      (edge-from entry (flags "FALLTHRU"))
      (cnote 1 [bb 2] NOTE_INSN_BASIC_BLOCK)
      (cinsn 2 (set (reg:DF v0) (sqrt:DF (reg:DF OPERAND))))
      (edge-to exit (flags "FALLTHRU"))
    )
  )
)
}
