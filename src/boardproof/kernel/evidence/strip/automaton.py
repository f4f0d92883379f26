"""The automaton of a head, a loop and a tail of columns: a transfer matrix in sparse factors.

Each layer decides one variable, or moves on to the next column. The states between two layers are
numbered, and number 0 is the dead state. The loop ends among the states at which it begins.
"""

from array import array
from itertools import islice
from typing import NamedTuple

from ..checker import Checker
from .columns import Word
from .states import DEAD, EMPTY, States, Transition

BYTES_FOR_EACH_WIDTH = 64  # as the limit `width` counts them
STATE_BYTES = 90  # in a table, beside the state's own bits


class Layer(NamedTuple):
    """For each state, the number of the state to which each value leads. Then the values' costs."""

    if_false: "array[int]"
    if_true: "array[int]"
    false_cost: int
    true_cost: int


class Automaton(NamedTuple):
    head: list[Layer]  # it starts at state 1
    loop: list[Layer]
    tail: list[Layer]
    accepting: list[bool]  # for each state after the tail


def build(head: Word, loop: Word, tail: Word, checker: Checker) -> Automaton:
    """Its accepted paths are the solutions of the head, any number of loops, and the tail."""
    builder = _Builder(checker)
    head_layers, numbers = builder.once(head, {DEAD: 0, EMPTY: 1})
    loop_layers = builder.repeated(loop, numbers)
    tail_layers, numbers = builder.once(tail, numbers)
    accepting = [state != DEAD and builder.states.accepts(state) for state in numbers]
    return Automaton(head_layers, loop_layers, tail_layers, accepting)


Numbers = dict[int, int]  # of the states between two layers, in the order of their numbers
Step = tuple[Transition, Transition]
NEVER = Transition(lambda: 0, lambda _: DEAD, 0)


class _Builder:
    def __init__(self, checker: Checker) -> None:
        self.checker, self.states = checker, States()
        self.found = 0  # states, in all the layers

    def once(self, columns: Word, numbers: Numbers) -> tuple[list[Layer], Numbers]:
        layers = []
        for step in self._steps(columns):
            states, numbers = list(numbers)[1:], {DEAD: 0}
            layers.append(_empty_layer(step))
            self._extend(layers[-1], step, states, numbers)
            self._require_room([numbers])
        return layers, numbers

    def repeated(self, columns: Word, entry: Numbers) -> list[Layer]:
        """Go round with the new states until there are none. `entry` gains those of the loop."""
        steps = self._steps(columns)
        layers = list(map(_empty_layer, steps))
        tables = [*({DEAD: 0} for _ in steps[1:]), entry]
        new = list(entry)[1:]
        while new and steps:
            for layer, step, numbers in zip(layers, steps, tables, strict=True):
                new = self._extend(layer, step, new, numbers)
                self._require_room(tables)
        return layers

    def _steps(self, columns: Word) -> list[Step]:
        steps = []
        for column in columns:
            steps.append((self.states.entering(column), NEVER))
            for false, true in column.decisions:
                steps.append((self.states.choosing(false), self.states.choosing(true)))
        return steps

    def _extend(self, layer: Layer, step: Step, states: list[int], numbers: Numbers) -> list[int]:
        """Add these states' transitions to the layer. Return the states that are new after it."""
        known, number = len(numbers), numbers.setdefault
        for targets, transition in zip((layer.if_false, layer.if_true), step, strict=True):
            read = transition.reads()
            kept = ~read
            changes = {part: transition.change(part) for part in {s & read for s in states}}
            targets.extend([number(s & kept | changes[s & read], len(numbers)) for s in states])
        self.found += len(numbers) - known
        if self.checker.tell:
            self.checker.tell(f"{self.found} states", 0)
        return list(islice(reversed(numbers), len(numbers) - known))[::-1]

    def _require_room(self, tables: list[Numbers]) -> None:
        held = sum(map(len, tables)) * (STATE_BYTES + len(self.states.demands) // 8)
        size = (held + 8 * self.found) // BYTES_FOR_EACH_WIDTH
        self.checker.folder.limits.require("width", size, "the strip's automaton")


def _empty_layer(step: Step) -> Layer:
    return Layer(array("i", [0]), array("i", [0]), step[0].cost, step[1].cost)
