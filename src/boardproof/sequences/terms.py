"""Proving the terms of a sequence: many from one formula where that pays, or else one by one."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import NamedTuple

from ..api import proving
from ..api.formulas import formula_question, formula_terms
from ..api.problems import blaming
from ..formats.strips import as_strip
from ..kernel.data import Json, same
from ..kernel.errors import BadInput, BadOption
from ..kernel.evidence.strip.family import Strip, instance, read_strip
from ..kernel.evidence.strip.unrolling import survey
from ..kernel.folder import UNFINISHED
from ..prover.settings import Settings
from ..running.checking import check_folder
from ..runtime.deadlines import TimeUp, time_limit
from ..store.certificates import is_about, read_claim
from ..store.terms import Point, folder_name, term_text

FEWEST_FOR_A_FORMULA = 10  # terms
LEAST_SECONDS = 5  # for a formula. It gets more for more terms, as they would take more one by one.


class Term(NamedTuple):
    point: Point
    status: str  # proved or unknown; of a stored term, also rejected
    answer: Json = None
    certificate: Path | None = None
    trust: str | None = None
    reason: str | None = None  # why it is not proved

    @property
    def indices(self) -> tuple[int, ...]:
        return tuple(self.point.values())

    @property
    def text(self) -> str:
        return term_text(self.answer) if self.status == "proved" else "?"


@dataclass
class Sequence:
    stated: Callable[[Point], Json]  # the problem and the question, as a list
    out: Path
    settings: Settings
    source: Path | None  # the problem file, which errors name

    def proved(self, point: Point) -> Term:
        """With a certificate of its own."""
        place = folder_name(point)
        try:
            with time_limit(self.settings.timeout):
                problem, question = self.stated(point)
                with blaming(self.source):
                    result = proving.prove_data(problem, question, self.out / place, self.settings)
        except TimeUp as error:
            return Term(point, "unknown", reason=str(error))
        except BadOption:
            raise
        except BadInput as error:
            error.args = (f"at {place}: {error}",)
            raise
        said = result.answer, result.certificate, result.trust, result.reason
        return Term(point, result.status, *said)

    def claimed(self, point: Point) -> dict[str, Json] | None:
        """What the stored certificate of this term states, if it is about this sequence."""
        claim = read_claim(self.out / folder_name(point), self.settings.limits)
        with suppress(BadInput):
            if claim and is_about(claim, *json.loads(json.dumps(self.stated(point), default=str))):
                return claim
        return None

    def checked(self, point: Point) -> Term:
        """From its stored certificate."""
        folder = self.out / folder_name(point)
        try:
            with time_limit(self.settings.timeout):
                verdict = check_folder(folder, self.settings.limits, self.settings.jobs)
        except TimeUp as error:
            return Term(point, "unknown", reason=str(error))
        status = "unknown" if verdict.over_limit else verdict.status
        return Term(point, status, verdict.answer, folder, verdict.trust, verdict.reason)

    def formula(self, fixed: Point, variable: str, values: range) -> "Formula | None":
        """For every value of one parameter, if there is one and it is worth it for these values."""
        out = self.out / "-".join(filter(None, ["formula", folder_name(fixed)]))
        is_stored = read_claim(out, self.settings.limits) is not None
        if self.settings.evidence != "any" or not (
            is_stored or len(values) >= FEWEST_FOR_A_FORMULA
        ):
            return None
        seconds = None if is_stored else LEAST_SECONDS + len(values) ** 2 / 100
        try:
            with time_limit(self.settings.timeout), time_limit(seconds):
                strip = as_strip(lambda n: self.stated(fixed | {variable: n}), variable)
                if not (is_stored or _is_long(read_strip(*strip), values[-1])):
                    return None
                survey(read_strip(*strip), self.settings.limits)
                question = formula_question(strip[1], variable)
                settings = replace(self.settings, timeout=seconds)
                result = proving.prove_data(strip[0], question, out, settings)
        except BadOption:
            raise
        except (BadInput, TimeUp):
            return None
        if result.status != "proved":
            _discard_unfinished(out)
            return None
        like = Term(fixed, "proved", None, out, result.trust)
        return Formula(self, strip, variable, like, formula_terms(result.answer), {})


class Formula(NamedTuple):
    sequence: Sequence
    strip: Json  # the problem and the question
    variable: str
    like: Term  # what all its terms have in common
    later: Iterator[tuple[int, Json]]
    known: dict[int, Json]

    def term(self, n: int) -> Term | None:
        """None unless the formula is about just the problem that is stated at this n."""
        point, limits = self.like.point | {self.variable: n}, self.sequence.settings.limits
        limits.require("squares", n, f"{self.variable}={n}")
        while next(reversed(self.known), 0) < max(n, 1):
            size, answer = next(self.later)
            limits.require("bits", (answer or 0).bit_length(), f"the term {self.variable}={size}")
            self.known[size] = answer
        with suppress(BadInput):
            if n in self.known and same(self.sequence.stated(point), instance(self.strip, n)):
                return self.like._replace(point=point, answer=self.known[n])
        return None


def _is_long(strip: Strip, n: int) -> bool:
    """A board that is less than twice as long as a column is large is easier by itself."""
    across = prod(side for side in strip.problem["board"]["size"] if type(side) is int)
    return strip.length.at(n) >= 2 * across


def _discard_unfinished(out: Path) -> None:
    """A formula that was only tried must go, or `check` would call the sequence unfinished."""
    if out.is_dir() and [entry.name for entry in out.iterdir()] == [UNFINISHED]:
        shutil.rmtree(out)
