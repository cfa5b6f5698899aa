"""Fetches, builds and runs programs, for the benchmark and for the tests."""
