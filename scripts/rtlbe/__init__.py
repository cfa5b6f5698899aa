"""What the installed commands share.  It imports nothing from the tests or the benchmarks."""
