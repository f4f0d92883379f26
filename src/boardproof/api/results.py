"""What `prove` returns."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..kernel.certificate.findings import Finding
from ..kernel.certificate.verdicts import Verdict
from ..kernel.data import Json
from ..kernel.errors import OverLimit
from ..kernel.statement.model import Model, Placement
from ..prover.placements import quick_examples, solutions_of
from ..prover.settings import Settings
from ..running.proving import prove_question
from ..runtime import supervision
from ..runtime.deadlines import TimeUp
from ..runtime.progress import Known, Progress
from ..runtime.scratch import scratch_folder
from .problems import Drawn, Problem, bare_model, changed_display, drawing

if TYPE_CHECKING:
    from ..render.pictures import Picture

MOST_DRAWN = 24
EXAMPLE_SECONDS = 3  # for the whole prover, where the solver finds no example at once


@dataclass(frozen=True)
class Result:
    status: Literal["proved", "unknown"]
    answer: Any = None  # None when unknown, and for a max or min with no placement
    certificate: Path | None = None
    statement: str | None = None  # what was proved, in the checker's words
    trust: str | None = None  # what the proof rests on
    lower: int | None = None  # when unknown, the bounds on the answer proved so far
    upper: int | None = None
    reason: str | None = None  # why it is unknown
    _findings: tuple[Finding, ...] = field(default=(), repr=False, compare=False)
    # When unknown: the problem, the question and the best placement so far.
    _best: tuple[Json, Json, Json] | None = field(default=None, repr=False)
    _problem: Problem | None = field(default=None, repr=False, compare=False)
    _display: Mapping[str, Json] = field(default_factory=dict, repr=False, compare=False)

    def about(self, problem: Problem) -> "Result":
        """The same result, told in the terms in which the user stated the problem."""
        return replace(self, _problem=problem, _display=problem.display)

    def with_display(self, **keys: Any) -> "Result":
        """The same result, drawn with these keys of `[display]`, as for a `Problem`."""
        shown = [finding.problem for finding in self._findings]
        if self._best:
            shown.append(self._best[0])
        if self._problem:
            shown.append(self._problem.data)
        return replace(self, _display=changed_display(self._display, keys, shown))

    def __bool__(self) -> bool:
        raise TypeError("a Result is neither true nor false; read its .answer, after its .status")

    @property
    def read_as(self) -> Json:
        """How the problem's drawings were read, if it has any."""
        return self._problem.read_as if self._problem else None

    def record(self) -> dict[str, Any]:
        """Plain values, after the problem's parameters: a row for a DataFrame or a CSV file."""
        proved = self.status == "proved" and type(self.answer) is int
        lower, upper = (self.answer, self.answer) if proved else (self.lower, self.upper)
        return {
            **(self._problem.parameters if self._problem else {}),
            "status": self.status,
            "answer": self.answer,
            "lower": lower,
            "upper": upper,
            "statement": self.statement,
            "trust": self.trust,
            "reason": self.reason,
            "certificate": self.certificate and str(self.certificate),
        }

    @property
    def answers(self) -> list[Any]:
        """The answer to each part of an `All`."""
        return [finding.answer for finding in self._findings]

    @cached_property
    def solutions(self) -> list[dict[str, list[Any]]]:
        """Placements, each a table from a kind's name to where its pieces are.

        A piece is on a square, which is a tuple of coordinates or of a vertex's label. A tile, or
        a move of a route, is a tuple of squares.

        A count that listed its solutions has them all, or one from each class. Any other count
        has at most two. Any other result has its witnesses, or the best placement so far.
        """
        found = []
        for problem, _, model, placements in _shown(self):
            graph = problem["board"].get("graph", {})
            labels = graph.get("labels", ())
            if labels and self._problem and graph == self._problem.data["board"].get("graph"):
                labels = self._problem.nodes or labels
            for placement in map(model.write_placement, placements):
                found.append({k: [_site(s, labels) for s in placement[k]] for k in placement})
        return found

    def draw(self, form: Drawn = "text") -> str:
        """A picture of the first 24 solutions, or of the bare board if there is none."""
        return drawing(pictures_of(self, MOST_DRAWN), form)

    def __str__(self) -> str:
        if self.statement:
            return self.statement
        so_far = str(Known(self.lower, self.upper))
        subject = "The answer" if self._best else "The answer, if there is a placement,"
        bounds = f" {subject} is {so_far}." if so_far else ""
        return f"Unknown: {self.reason}.{bounds}"

    def _repr_html_(self) -> str:
        from ..render import svg

        boards = pictures_of(self, MOST_DRAWN + 1)
        if not boards or (boards[0].placement is None and not boards[0].marks.colouring):
            return f"<p>{svg.as_text(str(self))}</p>"
        return svg.gallery(boards, str(self))


def _site(site: Json, labels: Sequence[Any]) -> tuple[Any, ...]:
    if type(site[0]) is list:
        return tuple(_site(square, labels) for square in site)
    return (labels[site[0] - 1],) if labels else tuple(site)


def from_verdict(verdict: Verdict) -> Result:
    if verdict.status != "proved":
        return Result("unknown", reason=verdict.reason)
    said = (verdict.answer, verdict.path, verdict.statement, verdict.trust)
    return Result("proved", *said, _findings=verdict.findings)


def unknown(
    reason: str, problem: Json = None, question: Json = None, known: Known | None = None
) -> Result:
    """What is `known` must be about the reported answer: in an `All`, that of the reported part."""
    if question is not None and question.get("ask") == "all":
        report = question.get("report")
        reported = [part for n, part in enumerate(question["parts"], 1) if n == report]
        problem = reported[0].get("problem", problem) if reported else None
        question = reported[0]["question"] if reported else None
    if problem is None or known is None:
        return Result("unknown", reason=reason)
    best = None if known.placement is None else (problem, question, known.placement)
    return Result("unknown", lower=known.lower, upper=known.upper, reason=reason, _best=best)


class _Shown(NamedTuple):
    problem: Json
    question: Json
    model: Model
    placements: Iterable[Placement]


def _shown(result: Result) -> Iterator[_Shown]:
    if result._best:
        problem, question, best = result._best
        model = bare_model(problem)
        yield _Shown(problem, question, model, [model.read_placement(best, "placement")[0]])
    for finding in result._findings:
        placements = examples(finding) if is_unlisted(finding) else solutions_of(finding)
        yield _Shown(finding.problem, finding.question, finding.model, placements)


def pictures_of(result: Result, most: int | None) -> list["Picture"]:
    """The first solutions, marked with what was asked about; or else the bare board, if proved."""
    from ..render.display import read_display
    from ..render.marks import asked_about
    from ..render.pictures import Picture, bare

    found: list[Picture] = []
    display = read_display(dict(result._display))
    for problem, question, model, placements in _shown(result):
        drawn = list(islice(placements, most and most - len(found)))
        marks = asked_about(problem, question, model, drawn)
        for placement, marked in zip(drawn, marks, strict=True):
            found.append(Picture(model, placement, marks=marked, display=display))
        if len(found) == most:
            break
    return found or [bare(finding, display, colouring) for finding in result._findings[:1]]


def colouring(model: Model) -> list[int] | None:
    """The prover's search for one, which loads only if it is needed."""
    from ..prover.analysis import sums

    return sums.colouring(model)


def keep_display(result: Result) -> None:
    """Have `show` and `report` draw the certificate as this result is drawn."""
    if result.certificate and result._display:
        from ..render.report.label import record_display

        record_display(result.certificate, result._display)


def is_unlisted(finding: Finding) -> bool:
    """Whether it counts some solutions without listing them."""
    counts = finding.question["ask"] == "count" and bool(finding.answer)
    return counts and not finding.lists_solutions


def examples(finding: Finding) -> list[Placement]:
    """One or two of the solutions of such a count, unless they are hard to find."""
    if found := quick_examples(finding) or finding.placements:
        return found
    asked = {key: value for key, value in finding.question.items() if key in ("measure", "exactly")}
    claim = json.dumps([finding.problem, {"ask": "find"} | asked]).encode()
    settings = Settings(EXAMPLE_SECONDS, jobs=1, limits=finding.model.board.limits)
    try:
        verdict = supervision.supervised(
            prove_question,
            claim,
            scratch_folder(),
            settings,
            progress=Progress(settings.progress),
            timeout=settings.timeout,
            memory_limit=settings.limits.memory,
        )
    except (TimeUp, OverLimit, MemoryError):
        return []
    return [placement for each in verdict.findings for placement in each.placements]
