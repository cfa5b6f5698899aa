"""Small random functions that strain the frame, the epilogue pass and inline asm."""
