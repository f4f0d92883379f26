"""What is printed beside an answer is true of it, and Python takes what a problem file does."""

import pytest
from support.running import run

from boardproof import All, BadInput, Count, Max, Min, Problem, check, load, prove
from boardproof.api.results import unknown
from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.runtime.progress import Known

QUEENS, KNIGHTS = load("queens", n=4), Problem("3x3", "knight", "dominating")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_one_class_is_unique_only_up_to_symmetry():
    assert "answer: 1 (unique up to symmetry)\n" in run("count queens --set n=4 --group board").out


@pytest.mark.parametrize(
    ("report", "words"),
    [
        (1, "is 2. The certificate's answer is that of part 1. On the 3×3"),
        (2, "is 4. The certificate's answer is that of part 2, which is not about its main"),
        ("all", "The certificate's answer lists those of the parts."),
        (None, "The certificate's answer, true, says only that each numbered part holds."),
    ],
)
def test_a_compound_certificate_says_whose_answer_it_gives(report, words):
    result = prove(All(Count(QUEENS), Min(KNIGHTS), report=report), jobs=1)
    assert words in check(result.certificate)[0].statement


def test_a_part_that_asks_for_a_listing_has_every_solution():
    kings = Count(Problem("6x6", "king", "non-attacking"), exactly=9, listing=True)
    result = prove(All(Count(load("queens", n=3)), kings), jobs=1)
    assert len({str(solution) for solution in result.solutions}) == result.answers[1] == 3600


def test_an_unknown_result_speaks_only_of_the_reported_part():
    def stopped(report, placement):
        question = All(Count(QUEENS), Min(KNIGHTS), report=report)
        return unknown("the time ran out", QUEENS.data, question.data, Known(1, None, placement))

    best = stopped(2, {"knight": [[2, 2]]})
    assert best.solutions == [{"knight": [(2, 2)]}]
    assert str(best) == "Unknown: the time ran out. The answer is at least 1."
    assert str(stopped(2, None)).endswith("The answer, if there is a placement, is at least 1.")
    for report in (None, "all"):
        result = stopped(report, {"knight": [[2, 2]]})
        assert (str(result), result.solutions) == ("Unknown: the time ran out.", [])


@pytest.mark.slow
def test_a_time_out_in_one_part_gives_no_bound_on_another():
    hard = Min(Problem("16x16", "queen", "dominating"))
    result = prove(All(Count(load("queens")), hard, report=1), timeout=3, jobs=1)
    assert (result.status, result.solutions) == ("unknown", [])
    assert (result.lower or 0) <= 92 <= (result.upper or 92)


def test_a_verdict_tells_a_limit_from_a_fault():
    folder = prove(Count(QUEENS), jobs=1).certificate
    verdict = judge(Checker(Folder(folder, DEFAULT_LIMITS._replace(squares=9))))
    assert (verdict.status, verdict.over_limit) == ("rejected", True)
    (folder / "certificate.json").write_text("{")
    assert [(v.status, v.over_limit) for v in check(folder)] == [("rejected", False)]


def test_a_notebook_says_when_it_draws_only_some_solutions():
    assert "more than the 24 drawn" in prove(Count(load("queens", n=7)), jobs=1)._repr_html_()
    assert "drawn here" not in prove(Count(QUEENS), jobs=1)._repr_html_()


def test_an_error_in_one_part_does_not_blame_the_file_of_another():
    with pytest.raises(BadInput, match=r"^rules\[1\]"):
        prove(All(Count(QUEENS), Count(Problem("2x2", "king", "dominatin"))), jobs=1)


DIAGRAM, REGIONS = "\n    R . #\n    . - .\n    . . .\n", "A A B\nA B B\nC C C"
DRAWN = {"size": [3, 3], "walls": [[1, 3]], "barred": [[2, 2]], "givens": {"rook": [[1, 1]]}}


def test_python_takes_the_drawings_that_a_problem_file_does(tmp_path):
    (tmp_path / "board.txt").write_text(DIAGRAM)
    (tmp_path / "regions.txt").write_text(REGIONS)
    for board in (
        {"diagram": DIAGRAM},
        {"diagram": DIAGRAM.replace("#", "X"), "legend": {"X": "wall"}},
        {"file": "board.txt"},
        {"file": tmp_path / "board.txt"},
    ):
        assert Problem(board, "rook").data["board"] == DRAWN
    one_each = {"rule": "count", "per": "region", "exactly": 1}
    for problem in (
        Problem({"region-diagram": REGIONS}, "stone", one_each),
        Problem({"size": [3, 3], "region-file": "regions.txt"}, "stone", one_each),
        Problem("3x3", "stone", one_each).with_board(**{"region-diagram": REGIONS}),
    ):
        assert prove(Count(problem), jobs=1).answer == 27
    with pytest.raises(BadInput, match='did you mean "walls"'):
        Problem({"diagram": DIAGRAM, "wall": []}, "rook")


def test_python_takes_copies_of_a_piece():
    rules = ["filled", {"rule": "non-attacking", "among": "within"}]
    latin = Problem("3x3", {"name": "rook", "copies": 3}, rules)
    assert prove(Count(latin), jobs=1).answer == 12


def test_a_piece_may_be_spelt_at_any_length():
    vectors = ["1,0", "1,1", "2,0", "2,1", "2,2", "3,0", "3,1", "3,2"]
    long, longer = ("+".join(f"leaper:{v}" for v in vectors[:n]) for n in (7, 8))
    long += "+leaper:100,100"
    ran = run("max --board 3x3 --rule non-attacking --json --piece", long, "--piece", longer)
    assert ran.json["answer"] == 1


def test_python_and_the_command_take_the_same_defaults_from_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'pieces = ["king"]\nrules = ["non-attacking"]\n[board]\nsize = [3, 3]\n'
        '[question]\nask = "count"\ngroup = "board"\nmeasure = "unattacked"\n'
    )
    mine = load("mine.toml")
    for command, question in (
        ("count", Count(mine)),
        ("count --exactly 0", Count(mine, exactly=0)),
        ("max", Max(mine)),
    ):
        folder = tmp_path / run(command, "mine.toml --json --jobs 1").json["certificate"]
        assert Folder(folder).certificate()["question"] == question.data
    assert Max(mine).data == {"ask": "max", "measure": "unattacked"}


def test_a_limit_is_named_in_the_json_of_an_unknown_result():
    ran = run("count queens --set n=10 --limit stored=3000 --evidence lrat --jobs 1 --json")
    assert (ran.code, ran.json["status"], ran.json["answer"]) == (3, "unknown", None)
    assert "raise it with --limit" in ran.json["reason"]


@pytest.mark.slow
def test_the_best_placement_so_far_is_on_the_board_of_the_reported_part():
    hard = Min(Problem("16x16", "king+nightrider", "dominating"))
    result = prove(All(Count(QUEENS), hard, report=2), timeout=4, jobs=1)
    assert result.status == "unknown"
    assert [len(best["king+nightrider"]) for best in result.solutions] in ([], [result.upper])
