"""The table of rules, with their keys."""

from collections.abc import Callable
from typing import NamedTuple

from ..data import Json, choice, fields, items, shown
from ..errors import BadInput
from . import attack_rules, count_rules, spacing_rules
from .conditions import Conditions
from .measures import spelt_out
from .ranges import RANGE_KEYS


class Rule(NamedTuple):
    ground: Callable[[Json, str, Conditions], str]  # adds its rows, and returns a clause of English
    optional: str  # its keys, as `fields` takes them
    required: str = ""


RULES = {
    "non-attacking": Rule(attack_rules.non_attacking, "of among"),
    "dominating": Rule(attack_rules.dominating, "of in"),
    "total-dominating": Rule(attack_rules.dominating, "of in"),
    "minimal-dominating": Rule(attack_rules.minimal, "of in"),
    "minimal-total-dominating": Rule(attack_rules.minimal, "of in"),
    "irredundant": Rule(attack_rules.irredundant, "of in"),
    "connected": Rule(attack_rules.connected, "of"),
    "attacks": Rule(attack_rules.attacks_so_many, f"of targets {RANGE_KEYS}"),
    "distinct-attackers": Rule(attack_rules.distinct_attackers, "of in among neighbourhood"),
    "count": Rule(count_rules.count, f"of in per lying givens {RANGE_KEYS}"),
    "filled": Rule(count_rules.filled, "of in"),
    "tiling": Rule(count_rules.filled, "of in"),
    "equal-armies": Rule(count_rules.equal_armies, "of"),
    "clues": Rule(count_rules.clues, "of beside", required="clues"),
    "loop-clues": Rule(count_rules.loop_clues, "of", required="clues"),
    "every-square": Rule(count_rules.every_square, "in", required="is"),
    "measure": Rule(count_rules.measured, RANGE_KEYS, required="measure"),
    "linear": Rule(count_rules.linear, RANGE_KEYS, required="terms"),
    "no-three-in-line": Rule(spacing_rules.no_three_in_line, "of"),
    "distinct-vectors": Rule(spacing_rules.distinct_vectors, "of"),
    "distinct-distances": Rule(spacing_rules.distinct_distances, "of"),
    "apart": Rule(spacing_rules.apart, "of beside"),
    "maximal": Rule(spacing_rules.maximal, "of"),
}
ATTACK_RULES = [
    title for title, rule in RULES.items() if rule.ground.__module__ == attack_rules.__name__
]
PLAIN_RULES = [  # those that need no key
    title for title, rule in RULES.items() if not rule.required and RANGE_KEYS not in rule.optional
]
# Words of graph theory that are no rule, and what to write for each.
OTHER_WORDS = {
    "independent": 'write "non-attacking"',
    "independent-dominating": 'write both "non-attacking" and "dominating"',
    "connected-dominating": 'write both "connected" and "dominating"',
    "2-dominating": 'see the bundled problem "2-domination"',
    "locating-dominating": 'write both "distinct-attackers" and "dominating"',
}


def rule_name(value: Json, where: str) -> str:
    if type(value) is str and value in OTHER_WORDS:
        raise BadInput(f"{where}: unknown rule {shown(value)}; {OTHER_WORDS[value]}")
    return choice(value, where, RULES, "rule")


def apply_rules(specs: Json, conditions: Conditions) -> list[str]:
    """Ground the rules as listed, except that "maximal" comes last, as it speaks of the others."""
    stated = [(spelt_out(spec, where, "rule"), where) for spec, where in items(specs, "rules")]
    if sum(spec["rule"] == "maximal" for spec, _ in stated) > 1:
        raise BadInput('rules: give "maximal" once, with all its kinds in "of"')
    stated.sort(key=lambda item: item[0]["rule"] == "maximal")
    return [apply_rule(spec, where, conditions) for spec, where in stated]


def apply_rule(spec: Json, where: str, conditions: Conditions) -> str:
    spec = spelt_out(spec, where, "rule")
    rule = RULES[rule_name(spec["rule"], where)]
    fields(spec, where, f"rule {rule.required}", rule.optional)
    return rule.ground(spec, where, conditions)
