"""Binary LRAT, as certificates store it, translated to the text that most tools read.

Whether a proof is valid is for a checker to say.
"""

from array import array
from collections.abc import Iterable, Iterator

from ...kernel.errors import BadInput, Rejected
from ...kernel.evidence.lrat import ADD_TAG, DELETE_TAG, decode, in_whole_numbers

ZEROS = {ADD_TAG: 2, DELETE_TAG: 1}  # how many end a record


def text_lines(chunks: Iterable[bytes], clauses: int = 0) -> Iterator[str]:
    """The proof's lines. `clauses`, the formula's count, labels a deletion at the start."""
    latest, zeros = str(max(clauses, 1)), 0
    words: list[str] = []
    for number in _numbers(chunks):
        if not zeros:
            if number not in ZEROS:
                raise BadInput(f"after clause {latest}: a record starts with neither a nor d")
            zeros, words = ZEROS[number], [latest, "d"] if number == DELETE_TAG else []
        elif number == 1:
            raise BadInput(f"after clause {latest}: a number is minus zero")
        elif number:
            words.append(str(-(number // 2) if number % 2 else number // 2))
        else:
            words.append("0")
            zeros -= 1
            if not zeros:
                latest = words[0]
                yield " ".join(words) + "\n"
    if zeros:
        raise BadInput(f"after clause {latest}: the proof stops in the middle of a record")


def _numbers(chunks: Iterable[bytes]) -> Iterator[int]:
    try:
        for data in in_whole_numbers(chunks):
            numbers = array("q", [0]) * len(data)
            if (count := decode(data, numbers)) < 0:
                raise BadInput("a number in the proof is too large")
            yield from numbers[:count]
    except Rejected as error:
        raise BadInput(str(error)) from None
