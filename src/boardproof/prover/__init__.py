"""The prover. Nothing here is trusted: it writes evidence, and the kernel checks it."""
