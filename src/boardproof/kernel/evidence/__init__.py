"""The proof rules: what counts as evidence that a grounded problem has no further solution."""
