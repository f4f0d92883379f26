"""Finding a formula for every length of a strip, and the evidence for it."""
