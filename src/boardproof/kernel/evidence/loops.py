"""The kernel's inner loops, which run as they are written unless an engine offers a faster copy.

Such a loop returns an integer, allocates nothing, and calls only functions that are like it, and
those of `bits`. It takes integers, bytes, arrays, lists of sets and named tuples of those, and may
write to the arrays. What a compiled copy writes to `Sets` is lost when it returns. A loop that
never uses a negative index is compiled better if its module says `INDEXES_FROM_THE_END = False`.
"""

from collections.abc import Callable

Loop = Callable[..., int]
Engine = Callable[[Loop, int], Loop]  # from a loop and its microseconds in plain Python, a copy
WIDEST = 4096  # the most members of a set that a compiled loop can hold


def plain(loop: Loop, cost: int) -> Loop:
    return loop
