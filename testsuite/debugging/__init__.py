"""Checks of what a debugger shows: random programs, and GCC's `guality` tests."""
