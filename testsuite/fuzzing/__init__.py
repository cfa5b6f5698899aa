"""Generators of random programs and options, and the code that tries them."""
