"""Case splits as binary trees. A *cube* is the literals on the way from the root to a node."""

from ...kernel.evidence.lrat import encoded

Cube = tuple[int, ...]


def cover_refutation(leaves: list[Cube], before: int) -> bytes:
    """LRAT that refutes the negations of a tree's leaves, which follow `before` other clauses."""
    levels: list[dict[Cube, int]] = [{} for _ in range(max(map(len, leaves)) + 1)]
    for number, cube in enumerate(leaves, before + 1):
        levels[len(cube)][cube] = number
    records: list[bytes] = []
    while len(levels) > 1:
        level = levels.pop()
        for cube, left in level.items():
            if cube[-1] > 0:
                parent, right = cube[:-1], level[(*cube[:-1], -cube[-1])]
                number = levels[-1][parent] = before + len(leaves) + len(records) + 1
                clause = b"".join(encoded(-literal) for literal in parent)
                records.append(
                    b"a%b%b\0%b%b\0" % (encoded(number), clause, *map(encoded, (left, right)))
                )
    return b"".join(records)
