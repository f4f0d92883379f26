"""Rows that say just what a model's rows say, with the simplest gates replaced by their inputs."""

from ..statement.model import Model, Threshold, at_least, at_most


def unfolded(model: Model) -> list[Threshold]:
    """A clause that is one gate gives way to that gate's threshold, or its negation.

    In a longer clause a gate for "any of these" gives way to its inputs. In a clause of two
    literals, so does a gate for "none of these", with one clause for each input.
    """
    gates = {variable: threshold for threshold, variable in model.gates.items()}
    rows, seen, size = list(model.rows), set(model.rows), 0
    kept = []
    for row in rows:
        literals, least = row
        used = [x for x in literals if abs(x) in gates] if least == 1 else []
        some = {x for x in used if x > 0 and gates[x][1] == 1}
        none = [x for x in used if x < 0 and gates[-x][1] == 1 and len(literals) == 2]
        if used and len(literals) == 1:
            inputs, enough = gates[abs(used[0])]
            new = [at_least(inputs, enough) if used[0] > 0 else at_most(inputs, enough - 1)]
        elif some:
            new = [at_least({*literals} - some | {x for gate in some for x in gates[gate][0]}, 1)]
        elif none:
            new = [at_least({*literals} - {none[0]} | {-x}, 1) for x in gates[-none[0]][0]]
        else:
            kept.append(row)
            continue
        size += sum(len(literals) + 4 for literals, _ in new)
        model.board.limits.require("stored", size, "unfolding the gates")
        rows += [row for row in dict.fromkeys(new) if row[1] > 0 and row not in seen]
        seen.update(new)
    return kept


def gates_under(literals: set[int], model: Model) -> dict[Threshold, int]:
    """The gates that these literals depend on, each after its inputs."""
    used = set(map(abs, literals))
    for (inputs, _), gate in reversed(model.gates.items()):
        if gate in used:
            used.update(map(abs, inputs))
    return {threshold: gate for threshold, gate in model.gates.items() if gate in used}
