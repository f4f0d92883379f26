"""Dropping the steps that a refutation does not rest on, so that there is less to check."""

from collections.abc import Sequence

from .steps import Clause, Cut, Define, Derive, Step, rows_added


def pruned(steps: Sequence[Step], given: int, kept: Sequence[int]) -> list[Step]:
    """The steps that the `kept` clauses need, after `given` rows, with their rows renumbered.

    An unused definition becomes an empty one, so that the variables keep their numbers.
    """
    row = given + sum(map(rows_added, steps))
    clause = sum(isinstance(step, (Clause, Cut)) for step in steps)
    clauses, rows, variables = set(kept), set[int](), set[int]()
    needed = []
    for step in reversed(steps):
        row -= rows_added(step)  # now the number of rows before this step
        if isinstance(step, (Clause, Cut)):
            clause -= 1
        if isinstance(step, (Clause, Cut, Derive)):
            if not (row + 1 in rows if isinstance(step, Derive) else clause in clauses):
                continue
            rows.update(() if isinstance(step, Cut) else step.cites)
            variables.update(map(abs, step.literals))
        elif isinstance(step, Define):
            if step.variable not in variables and rows.isdisjoint((row + 1, row + 2)):
                step = Define(step.variable, [], None, 0)
            variables.update(map(abs, step.literals))
        needed.append((row, step))

    renamed: dict[int, int] = {}
    result = []
    for row, step in reversed(needed):
        if isinstance(step, (Clause, Derive)):
            step = step._replace(cites=[renamed.get(old, old) for old in step.cites])
        result.append(step)
        for old in range(row + 1, row + 1 + rows_added(step)):
            given = renamed[old] = given + 1
    return result
