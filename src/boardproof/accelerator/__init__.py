"""Compiles the kernel's inner loops to machine code. It is trusted only when a verdict says so."""
