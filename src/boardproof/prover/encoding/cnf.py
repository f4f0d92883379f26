"""From rows to clauses, each with the step that justifies it."""

from collections.abc import Sequence
from itertools import combinations

from ...kernel.evidence.unfolding import gates_under
from ...kernel.statement.connectivity import with_circuits
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, at_most, definition, weighted_at_least
from ..analysis.analysis import Analysis
from ..analysis.packing import Cap, disjoint_families, total
from ..proof.log import Log
from .adders import Adders
from .totalizers import Counters, Node

LONGEST_PAIRWISE = 16
MOST_FAMILIES = 4
MOST_REPEATS = 200  # a totalizer counts a literal as often as it weighs; with more, adders do


def problem_cnf(model: Model) -> tuple[list[list[int]], int]:
    """Clauses whose models are the solutions, and the number of their variables."""
    model = with_circuits(model)
    log = Log(model)
    Encoder(log, Analysis(model)).encode(eager=True)
    return log.clauses, log.variables


def cnf_size(analysis: Analysis) -> int:
    """About how many clauses the encoder will make."""
    model, size = analysis.model, 0
    for literals, weights, least in (*model.gates, *model.rows):
        height = sum(weights) if weights else len(literals)
        if weights and height > len(literals) + MOST_REPEATS:
            size += 4 * sum(weight.bit_length() for weight in weights)
            continue
        if not weights and min(least, height - least) > 1 and literals[0] > 0:
            height = max(least, total(analysis.packing.cover(literals)))
        size += len(literals) // 4 + height * max(0, min(least - 1, height - least)) + 1
    return size + sum(len(inputs) for inputs, _, _ in model.gates)


class Encoder:
    def __init__(self, log: Log, analysis: Analysis) -> None:
        self.log, self.model, self.analysis = log, log.model, analysis
        self.packing = analysis.packing
        self.counters, self.adders = Counters(log), Adders(log)

    def encode(self, eager: bool) -> None:
        """Encode the statement, and every row that the log has derived.

        Unless `eager`, rows that compare two large sums are left out. They cost many clauses
        and seldom matter, and whoever reads a model finds out if one did.
        """
        rows = [
            row for row in self.log.ids if row not in self.packing.grown or row in self.model.rows
        ]
        used = {abs(literal) for literals, _, _ in rows for literal in literals}
        for nodes, links, _ in self.model.connections:
            used.update(map(abs, nodes), (abs(x) for _, _, literals in links for x in literals))
        for defined, gate in reversed(gates_under(used, self.model).items()):
            self._gate(defined, gate)
        for row in rows:
            literals, weights, least = row
            large = not weights and min(least, len(literals) - least) > 8
            compares = large and -self.model.placement_variables <= literals[0] < 0 < literals[-1]
            if eager or not compares:
                self.row(row, self.log.ids[row])

    def _gate(self, defined: Row, gate: int) -> None:
        log, (literals, weights, least) = self.log, defined
        if weights:
            for literal, half in zip((gate, -gate), definition(gate, defined), strict=True):
                self.row(weighted_at_least(*half), log.meaning(literal))
        elif least <= 0:
            log.clause([gate], [log.if_false(gate)])
        elif least > len(literals):
            log.clause([-gate], [log.if_true(gate)])
        elif least == 1:
            log.clause([-gate, *literals], [log.if_true(gate)])
            for literal in literals:
                log.clause([gate, -literal], [log.if_false(gate)])
        else:
            root = self._tree(self._partitions(literals, 2)[0])
            self.counters.rise(root, least)
            self.counters.fall(root, least)

    def row(self, row: Row, because: int) -> None:
        """Add clauses for a row whose id is `because`."""
        literals, weights, least = row
        if least <= 0:
            return
        if weights is None:
            self._cardinality(literals, least, because)
        elif sum(weights) <= len(literals) + MOST_REPEATS:
            repeats = [
                x for x, weight in zip(literals, weights, strict=True) for _ in range(weight)
            ]
            self._cardinality(repeats, least, because)
        else:
            self.adders.require(row, because)

    def _cardinality(self, literals: Sequence[int], least: int, because: int) -> None:
        log, counters, most = self.log, self.counters, len(literals) - least
        negated = tuple(-literal for literal in reversed(literals))
        if most < 0:
            log.clause([], [because])
        elif least == 1:
            log.clause(literals, [because])
        elif most == 0:
            for literal in literals:
                log.clause([literal], [because])
        elif most == 1 and len(literals) <= LONGEST_PAIRWISE:
            for pair in combinations(literals, 2):
                log.clause(pair, [because])
        elif literals[-1] < 0 or (literals[0] < 0 and most < least):
            root = self._tree(self._partitions(negated, most)[0])
            if root.most > most:
                too_many = counters.rise(root, most + 1)
                log.clause([-too_many], [because, *counters.meaning(root, most + 1, True)])
            if most > 1:
                self._count_lines(negated, most, because)
        else:
            partitions = self._partitions(literals, least)
            for rank, caps in enumerate(partitions[:MOST_FAMILIES]):
                if rank and (total(caps) > 2 * least + 1 or total(partitions[0]) < least):
                    break
                root = self._tree(caps)
                enough = counters.fall(root, least)
                log.clause([enough], [because, *counters.meaning(root, least, False)])

    def _count_lines(self, variables: tuple[int, ...], most: int, because: int) -> None:
        """With at most `most` pieces, at most that many lines of one direction are occupied."""
        inside = set(variables)
        lines = [
            (literals, gate)
            for (literals, weights, least), gate in self.model.gates.items()
            if least == 1 and not weights and len(literals) > 1 and inside.issuperset(literals)
        ]
        for family in disjoint_families([tuple(literals) for literals, _ in lines], MOST_FAMILIES):
            gates = [lines[index][1] for index in family]
            if len(gates) > most:
                rows = [because, *map(self.log.if_true, gates)]
                few = self.log.derive(at_most(gates, most), rows)
                root = self.counters.tree(list(map(self.counters.leaf, gates)))
                too_many = self.counters.rise(root, most + 1)
                self.log.clause([-too_many], [few, *self.counters.meaning(root, most + 1, True)])

    def _partitions(self, literals: Sequence[int], below: int) -> list[list[Cap]]:
        """Ways to group the literals into caps of fewer than `below` pieces."""
        plain = 0 < literals[0] <= literals[-1] <= self.model.placement_variables
        if plain and below > 1 and len(set(literals)) == len(literals):
            return self.packing.partitions(literals, below)
        return [[Cap((literal,), 1, None) for literal in literals]]

    def _tree(self, caps: list[Cap]) -> Node:
        counters = self.counters
        parts: dict[int, list[Node]] = {}
        for members, most, row in caps:
            because = row and self.packing.justify(row, self.log)
            node = counters.capped(members, most, because) if because else counters.leaf(members[0])
            parts.setdefault(self.analysis.component_of[abs(members[0])], []).append(node)
        return counters.tree(list(map(counters.tree, parts.values())))
