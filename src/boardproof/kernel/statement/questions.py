"""Questions about one problem that need evidence: find, max, min, count and unique."""

from ..data import Json, boolean, choice, fields, integer
from ..errors import BadInput
from .budget import require_readable
from .groups import Group, read_group
from .measures import Measure, read_measure
from .model import Model
from .problem import Grounded
from .rows import Sum
from .words import counted, listed, plural, with_article

OPTIONS = {
    "find": "measure exactly",
    "max": "measure",
    "min": "measure",
    "count": "measure exactly group sizes by",
    "unique": "measure exactly group",
}
BEST = {"max": "greatest", "min": "least"}


class GroundedQuestion:
    """A question with its measure and its group read against one model."""

    def __init__(self, spec: Json, problem: Grounded) -> None:
        require_readable(spec, "question", problem.model.board.limits)
        self.ask: str = spec["ask"]
        fields(spec, "question", "ask", OPTIONS[self.ask])
        self.model, self.noun = problem.model, problem.model.solution_noun
        measure = spec.get("measure", "pieces")
        self.measure = read_measure(measure, "question.measure", problem.conditions)
        # The measure's value in the placements asked about: any, a number, or the best there is.
        self.exactly: int | None = None
        self.sense = self.ask if self.ask in BEST else ""
        if type(spec.get("exactly")) is str:
            self.sense = choice(spec["exactly"], "question.exactly", BEST, "value")
        elif "exactly" in spec:
            self.exactly = integer(spec["exactly"], "question.exactly", 0)
        self.by: Measure | None = None  # a count gives a number for each of its values
        if "by" in spec:
            self.by = read_measure(spec["by"], "question.by", problem.conditions)
        self.group: Group | None = None
        if "group" in spec:
            self.group, self.group_words = read_group(spec["group"], "question.group", self.model)
            self.group.require_invariant(self.model)
        self.sizes = boolean(spec.get("sizes", False), "question.sizes")
        if self.sizes and not self.group:
            raise BadInput("question.sizes: classes need a group")
        if self.sizes and self.by:
            raise BadInput(
                "question.by: classes are counted by their size or by a measure, not both"
            )
        if self.group and self.by:
            alone = self.model.with_rows([])
            alone.rows = dict.fromkeys(part.at_least(1) for part in self.by.parts)
            self.group.require_invariant(alone)

    @property
    def scored(self) -> Sum:
        """The measure's literals, negated if the least is asked for, so that more is better."""
        part = self.measure.parts[0]
        return part.negated() if self.sense == "min" else part

    def score(self, value: int) -> int:
        """The value of `scored` when the measure has this value."""
        return self.measure.parts[0].greatest - value if self.sense == "min" else value

    @property
    def nothing(self) -> Json:
        """The answer if no placement is of the kind asked about."""
        if self.ask == "count":
            return [] if self.sizes or self.by else 0
        return False if self.ask == "find" else None

    def better_than(self, value: int) -> Model:
        """The problem restricted to placements that beat `value`."""
        if self.sense == "max":
            return self.model.with_rows(self.measure.at_least(value + 1))
        return self.model.with_rows(self.measure.at_most(value - 1))

    def with_value(self, value: int | None) -> Model:
        """The problem restricted to placements whose measure is `value`, if that is a number."""
        if value is None:
            return self.model
        model = self.model.with_rows(self.measure.at_least(value) + self.measure.at_most(value))
        if self.group:
            self.group.require_invariant(model)
        return model

    def words(self, answer: Json, value: int | None) -> str:
        """The claim that `answer` makes. `value` is the measure's, if it is fixed."""
        measure, noun, nouns = self.measure.quantity, self.noun, plural(self.noun)
        if self.sense and value is None:
            return f"No such {noun} exists."
        which = "" if value is None else f" whose {measure} is {value}"
        best = ""
        if self.sense:
            best = f"The {BEST[self.sense]} possible {measure} is {value}. "
            which = " that reach it"
        if self.ask != "count":
            such = f"such {with_article(noun)}" if answer else f"no such {noun}"
            return best.strip() or f"There is {such}{which}."
        if self.by:
            what = f"{nouns}{which}"
            if self.group:
                what = f"classes of {what} under {self.group_words}"
            said = ", ".join(f"{number} with {each}" for each, number in answer)
            said = f"{said}, and none with any other" if answer else "none"
            return f"{best}By their {self.by.quantity}, the {what} are: {said}."
        if all(kind.route for kind in self.model.kinds):
            which = f", without direction,{which}"
        elif not which and noun != "tiling":
            which = ", of any size,"
        if not self.group:
            return f"{best}The number of {nouns}{which} is {answer}."
        if not answer:
            said = counted(0, "class")
        elif self.sizes:
            said = listed(f"{counted(number, 'class')} of size {size}" for size, number in answer)
        else:
            said = counted(answer, "class")
        return f"{best}Under {self.group_words}, the {nouns}{which} form {said}."
