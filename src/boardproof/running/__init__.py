"""The runs behind `prove` and `check`: the prover, the kernel and the store, put together."""
