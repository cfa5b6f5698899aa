"""Counts what programs execute, for rtlbe-compare and the benchmarks."""
