"""Rows that say just what a model's rows say, with the simplest gates replaced by their inputs."""

from ..statement.model import Model
from ..statement.rows import Row, at_least, negation, weighted_at_least


def unfolded(model: Model) -> list[Row]:
    """The model's rows, each clause unfolded for as long as `unfolded_once` applies."""
    definitions = {gate: row for row, gate in model.gates.items()}
    rows, seen, size = list(model.rows), set(model.rows), 0
    kept = []
    for row in rows:
        new = unfolded_once(row, definitions)
        if new is None:
            kept.append(row)
            continue
        size += sum(len(literals) + 4 for literals, _, _ in new)
        model.board.limits.require("stored", size, "unfolding the gates")
        rows += [row for row in dict.fromkeys(new) if row[2] > 0 and row not in seen]
        seen.update(new)
    return kept


def unfolded_once(row: Row, definitions: dict[int, Row]) -> list[Row] | None:
    """Rows that together say the same as a clause with a gate in it, or None if no rule applies.

    A clause that is one gate gives way to that gate's row, or its negation. In a longer clause a
    gate for "any of these" gives way to its inputs. In a clause of two literals, so does a gate
    for "none of these", with one clause for each input.
    """
    literals, _, least = row
    gates = [x for x in literals if abs(x) in definitions] if least == 1 else []
    if not gates:
        return None
    if len(literals) == 1:
        defined = definitions[abs(gates[0])]
        return [defined if gates[0] > 0 else weighted_at_least(*negation(defined))]
    if any_of := {x for x in gates if x > 0 and definitions[x][2] == 1}:
        inputs = {x for gate in any_of for x in definitions[gate][0]}
        return [at_least(set(literals) - any_of | inputs, 1)]
    none_of = [x for x in gates if x < 0 and definitions[-x][2] == 1]
    if none_of and len(literals) == 2:
        other = set(literals) - {none_of[0]}
        return [at_least(other | {-x}, 1) for x in definitions[-none_of[0]][0]]
    return None


def gates_under(literals: set[int], model: Model) -> dict[Row, int]:
    """The gates that these literals depend on, each after its inputs."""
    used = set(map(abs, literals))
    for (inputs, _, _), gate in reversed(model.gates.items()):
        if gate in used:
            used.update(map(abs, inputs))
    return {row: gate for row, gate in model.gates.items() if gate in used}
