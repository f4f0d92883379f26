"""A piece in one word, for the command line.

queen    rook+knight    leaper:1,2    rider:1,1:two-way    white=queen
"""

import re
from hashlib import sha256

from ..kernel.data import LONGEST_NAME, Json, choice, shown
from ..kernel.errors import BadInput
from ..kernel.statement.moves import DIRECTIONS, NAMES
from .polyominoes import is_tile_name

VECTORS = {"leaper": "leaps", "rider": "rides"}
VECTOR = re.compile(r"-?[0-9]{1,9}(,-?[0-9]{1,9})*")


def read_piece(text: str) -> Json:
    """The kernel's entry for one kind. Without `NAME=`, the text is its own name, if it fits."""
    title, _, moves = text.rpartition("=")
    if is_tile_name(moves):
        return {"name": title, "tile": moves} if title else {"tile": moves}
    parts = [_moves(part.strip(), f"piece {shown(text)}") for part in moves.split("+")]
    if parts == [text]:
        return text
    spelt = moves.strip()
    if len(spelt) > LONGEST_NAME:
        spelt = f"compound-{sha256(spelt.encode()).hexdigest()[:8]}"
    return {"name": title.strip() or spelt, "moves": parts if len(parts) > 1 else parts[0]}


def _moves(text: str, where: str) -> Json:
    word, *rest = text.split(":")
    if choice(word, where, [*NAMES, *VECTORS], "piece") in NAMES and not rest:
        return word
    if word in NAMES or len(rest) not in (1, 2) or not VECTOR.fullmatch(rest[0].replace(" ", "")):
        raise BadInput(f"{where}: write a vector as in leaper:1,2 or rider:1,0:one-way")
    moves: dict[str, Json] = {VECTORS[word]: [[int(step) for step in rest[0].split(",")]]}
    if len(rest) == 2:
        moves["directions"] = choice(rest[1], where, DIRECTIONS, "value")
    return moves
