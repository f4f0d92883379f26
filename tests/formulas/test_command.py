"""`boardproof formula`, and the same from Python."""

from itertools import islice
from pathlib import Path

import pytest
from support.running import ROOT, editing, run

from boardproof import (
    All,
    BadInput,
    Count,
    Formula,
    Max,
    Min,
    Problem,
    formula_terms,
    prove,
    report,
)
from boardproof.formats.strips import read_claim

pytestmark = pytest.mark.usefixtures("folder")
GRID = "formula --piece wazir --rule dominating --ask min --jobs 1 --board"
KINGS = "formula --board 2xn --piece king --rule dominating --ask count --jobs 1"


def test_the_json_has_the_terms_and_what_follows_them():
    record = run(f"{GRID} 4xn --json").json
    assert record["answer"] == {
        "first": 1,
        "terms": [2, 3, 4, 4, 6, 7, 7, 8, 10, 10],
        "period": 1,
        "step": 1,
        "closed_form": "n",
        "exceptions": [[1, 2], [2, 3], [3, 4], [5, 6], [6, 7], [9, 10]],
    }
    assert record["statement"].startswith("Let n ≥ 1. On the 4×n board, place wazirs so that")
    assert run("check", record["certificate"]).code == 0


@pytest.mark.parametrize(
    ("line", "fails_at"),
    [
        (f"{GRID} 4xn --claim n", 1),
        (f"{GRID} 4xn --claim n --from 7", 9),
        (f"{GRID} 4xn --claim n --from 10", None),
        (f"{GRID} 1xn --claim min(ceil(n/3),400)", 1201),
        (f"{KINGS} --recurrence 3,3,3", None),
        (f"{KINGS} --recurrence 3,3,2 --from 50", 50),
    ],
)
def test_a_claim_is_proved_or_refuted(line, fails_at):
    ran = run(line, "--json")
    assert (ran.code, ran.json["fails_at"]) == (0 if fails_at is None else 1, fails_at)
    assert run("check", ran.json["certificate"]).code == 0


def test_a_formula_that_fits_30_terms():
    ran = run("formula integer-2-domination --board 5xn --claim (7*n+5)//3")
    assert (ran.code, "claim: fails at n = 31" in ran.out) == (1, True)


def test_the_errata_of_the_claim_script():
    """A197230's recurrence is among them: it fails at 23, its first use."""
    ran = run("verify", ROOT / "verify/formulas.py", "--only formulas.A* --out proofs --jobs 1")
    assert (ran.code, "4 proved" in ran.out) == (0, True), ran


def test_a_range_gives_a_table_and_its_claim_may_use_the_width():
    line = "formula bishops --range m=1..3 --ask max --claim m+n-1 --from 2 --out t"
    ran = run(line, "--json")
    assert [(r["parameters"], r["fails_at"]) for r in ran.json] == [
        ({"m": 1}, None),
        ({"m": 2}, 2),
        ({"m": 3}, 3),
    ]
    assert ran.code == 1
    assert "3 proved" in run("check t").out
    row = run(line, "--format latex").out.splitlines()[-3]
    assert r"$a(n) = n + 2\text{ for }n \ge 1\text{, except that }a(3) = 4$" in row


def test_the_variable_may_have_another_name():
    ran = run("formula bishops --for m --set n=2 --ask max")
    assert "On the m×2 board" in ran.out
    assert "a(m) = 2⌈m/2⌉ for m ≥ 1" in ran.out


def test_places_keep_their_distance_from_either_end():
    def question(n):
        board = {"size": [1, 2 * n + 1], "givens": {"wazir": [[1, 4], [1, 2 * n + 1]]}}
        return Max(Problem(board, "wazir", "non-attacking"))

    result = prove(Formula(question), jobs=1)
    assert '1×(2n+1) board, given "wazir" at (1,4) and (1,(2n+1))' in result.statement
    assert list(islice(formula_terms(result.answer), 4)) == [(2, None), (3, 3), (4, 4), (5, 5)]


def test_formulas_can_be_parts_and_are_in_the_report():
    three = Formula(lambda n: Min(Problem(f"3x{n}", "wazir", "dominating")))
    result = prove(All(three, Min(Problem("3x4", "wazir", "dominating"))), out="both", jobs=1)
    assert result.answers[0]["terms"][3] == result.answers[1] == 4
    page = report("both")
    assert "a(n) = ⌊(3n + 4)/4⌋ for n ≥ 1" in page
    assert "the pattern that repeats" in page


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{GRID} nxn", "exactly one side that grows"),
        (f"{GRID} 3x3", 'no flag uses the parameter "n"'),
        (f"{GRID} 3xn*n", "only numbers depend on n"),
        (f"{GRID} 3x(n+n//5000)", "changes its form at n = 1000003"),
        (f"{GRID} nx3 --wrap mobius", "a twist that reverses the free side"),
        (f"{GRID} 3xn --rule no-three-in-line", 'the rule "no-three-in-line"'),
        (f"{GRID} 3xn --claim n --recurrence 1", "give one of them"),
        (f"{GRID} 3xn --from 3", "--from says where"),
        (f"{GRID} 3xn --claim k", 'the variable is n, not "k"'),
        (f"{GRID} 3xn --claim 2**n//3", "cannot be rounded"),
        (f"{GRID} 3xn --recurrence 1,x", "expected numbers such as"),
        (f"{GRID} 3xn --range n=1..3", "vary another parameter"),
        (f"{GRID} 3xn --evidence lrat", "has no CNF"),
        (f"{KINGS} --exactly n", '"exactly" grows with n'),
        (f"{KINGS} --up-to-symmetry", "not their classes"),
        ("formula --board 3xn --piece king", "with --ask"),
    ],
)
def test_refusals(line, message):
    ran = run(line)
    assert (ran.code, message in ran.err) == (2, True), ran.err
    assert not list(Path().glob("certificates/*/*"))


def test_a_formula_needs_a_function():
    with pytest.raises(BadInput, match="takes a function of n"):
        Formula(Min(Problem("3x3", "king")))


def test_an_automaton_past_the_limit_is_unknown():
    ran = run(f"{GRID} 9xn --limit width=100 --json")
    assert (ran.code, ran.json["status"]) == (3, "unknown")
    assert "the strip's automaton is past the limit width=100" in ran.json["reason"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("a(n) = ⌊(6n+8)/5⌋", "floor((6*n+8)/5)"),
        ("n(n−1)(n-2)^2", "n*(n-1)*(n-2)**2"),
        ("2m+min(n, m)", "2*(3)+min(n, (3))"),
        ("1 if n in (1, 2) else 0", "1 if n in (1, 2) else 0"),
    ],
)
def test_a_claim_is_read_as_people_write_it(written, read):
    assert read_claim(written, "n", {"m": 3}) == read


@pytest.mark.parametrize(
    ("pieces", "rule"),
    [
        ("queen", "total-dominating"),
        ("rook", {"rule": "attacks", "exactly": 2}),
        (
            ["rook", {"name": "heavy", "moves": "rook", "weight": 2}],
            {"rule": "every-square", "is": {"neighbourhood": "open", "at-most": 3}},
        ),
    ],
)
def test_attacks_along_the_free_side_are_counted(pieces, rule):
    def question(n):
        return Count(Problem({"size": [2, n], "walls": [[1, 1]]}, pieces, rule))

    terms = dict(islice(formula_terms(prove(Formula(question), jobs=1).answer), 14))
    for n in (2, 6, 14):
        assert terms[n] == prove(question(n), jobs=1).answer


def test_the_ends_may_be_joined():
    """OEIS A290337, whose recurrence was empirical."""
    line = "formula --board 2xn --wrap mobius --piece wazir --rule minimal-dominating --ask count"
    recurrence = "1,1,2,-1,2,-2,6,4,4,-6,0,-3,5,-1,-2,-5,-2,-2"
    record = run(line, "--json --jobs 1 --from 21 --recurrence", recurrence).json
    assert record["fails_at"] is None
    assert record["answer"]["terms"][2:8] == [11, 28, 37, 67, 149, 284]


def test_a_claim_cannot_use_a_parameter_that_grows_with_n():
    text = 'pieces = ["stone"]\nrules = []\nparameters = { n = 1, k = "n + 1" }\n'
    Path("row.toml").write_text(text + 'board = { size = [1, "k"] }')
    ran = run("formula row.toml --ask max --claim k")
    assert (ran.code, 'the variable is n, not "k"' in ran.err) == (2, True)


def test_residue_classes_may_grow_at_different_rates():
    """With tiles of one kind only, an odd length takes twice as many as an even one."""
    tiles = [{"name": "one", "tile": [[1, 1]]}, {"name": "two", "tile": [[1, 1], [1, 2]]}]
    rules = ["tiling", {"rule": "measure", "measure": "colours", "at-most": 1}]
    answer = prove(Formula(lambda n: Min(Problem(f"1x{n}", tiles, rules))), jobs=1).answer
    assert answer["recurrence"] == [0, 2, 0, -1]
    assert answer["closed_form"] == "n/2 if n % 2 == 0 else n"


def test_the_columns_that_are_said_to_repeat_do():
    ran = run(f"{GRID} 3xn --out three")
    with editing(Path("three/evidence.json.gz")) as evidence:
        example = evidence["example"]
        _, first, last = example["repeats"]
        assert f"n = {example['n']}: columns {first} to {last} repeat" in ran.out
        squares, width = example["placement"]["wazir"], last - first + 1
        longer = [[r, c] for r, c in squares if c <= last]
        longer += [[r, c + width] for r, c in squares if c >= first]
        example |= {"n": example["n"] + width, "placement": {"wazir": longer}}
    assert run("check three").code == 0
