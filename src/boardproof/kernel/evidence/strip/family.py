"""A strip: a problem in which the length of one side, and places along it, depend on n."""

from typing import NamedTuple

from ...data import Json, integer, items, table
from ...errors import BadInput


class Linear(NamedTuple):
    """times × n + plus. A strip writes it, in place of an integer, as a table of these keys."""

    times: int
    plus: int

    def at(self, n: int) -> int:
        return self.times * n + self.plus


def as_linear(value: Json) -> Linear | None:
    if type(value) is not dict or value.keys() != set(Linear._fields):
        return None
    return Linear(**value) if all(type(number) is int for number in value.values()) else None


def instance(value: Json, n: int) -> Json:
    """A part of a strip's statement, at one value of n."""
    if linear := as_linear(value):
        return linear.at(n)
    if type(value) is list:
        return [instance(member, n) for member in value]
    if type(value) is dict:
        return {key: instance(member, n) for key, member in value.items()}
    return value


class Strip(NamedTuple):
    problem: Json
    question: Json  # the one that is asked at each n
    axis: int  # the index of the free side
    length: Linear

    def is_joined(self, axis: int) -> bool:
        """Whether the board wraps round in this coordinate."""
        wrap = self.problem["board"].get("wrap")
        return wrap == "torus" or (wrap is not None and axis == 1)

    @property
    def slices(self) -> int:
        """In a column. If the ends are joined, the board is folded to lay them side by side."""
        return 2 if self.is_joined(self.axis) else 1

    def columns(self, n: int) -> int:
        return -(-self.length.at(n) // self.slices)

    def least_with(self, length: int) -> int:
        """The least positive n at which the board is at least so long."""
        return max(1, -((self.length.plus - length) // self.length.times))


def read_strip(problem: Json, question: Json) -> Strip:
    board = table(table(problem, "problem").get("board"), "board")
    sides = items(board.get("size", []), "board.size")
    free = {axis: length for axis, (side, _) in enumerate(sides) if (length := as_linear(side))}
    if len(free) != 1:
        raise BadInput("board: a formula needs a box with exactly one side that grows, as in 5xn")
    [(axis, length)] = free.items()
    integer(length.times, "board.size: the growth of the free side", 1)
    return Strip(problem, table(question, "question.of"), axis, length)
