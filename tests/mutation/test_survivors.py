"""Tests for mutants of the kernel that tools/mutate_kernel.py found no other test to catch."""
