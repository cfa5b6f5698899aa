"""The sections of the benchmark, and what they measure."""
