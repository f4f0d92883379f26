"""The untrusted half: it searches, and writes evidence for the kernel to check."""
