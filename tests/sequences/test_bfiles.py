"""The b-file of a sequence: what it keeps, what it refuses, and where its terms come from."""

import json
from pathlib import Path

import pytest
from support.running import editing, run

from boardproof.api import proving
from boardproof.api.results import unknown
from boardproof.runtime.deadlines import TimeUp
from boardproof.sequences import terms

pytestmark = pytest.mark.usefixtures("folder")
ROOKS = "sequence --board nxn --piece rook --rule non-attacking --ask max --jobs 1 --out out"
PATHS = "sequence --board 1xn --piece wazir --rule non-attacking --ask count --jobs 1 --out out"
B_FILE = Path("out/b-file.txt")


def lines(*sizes):
    return "".join(f"{n} {n}\n" for n in sizes)


def fibonacci(first, last):
    numbers = [1, 2]
    while len(numbers) <= last:
        numbers.append(numbers[-1] + numbers[-2])
    return "".join(f"{n} {numbers[n]}\n" for n in range(first, last + 1))


def test_a_bfile_grows_and_never_shrinks():
    for span, held, left_out in [
        ("2..3", (2, 3), None),
        ("4..4", (2, 3, 4), None),
        ("3..3", (2, 3, 4), None),
        ("6..6", (2, 3, 4), "n=6"),
        ("1..1", (1, 2, 3, 4), "n=6"),
        ("5..5", (1, 2, 3, 4, 5, 6), None),
    ]:
        ran = run(f"{ROOKS} --range n={span}")
        assert (ran.code, B_FILE.read_text()) == (0, lines(*held))
        assert f"leaves out {left_out}" in ran.err if left_out else "leaves out" not in ran.err


def test_a_bfile_regains_stored_terms_if_they_check():
    assert run(f"{ROOKS} --range n=1..4").code == 0
    B_FILE.write_text(lines(4))
    with editing(Path("out/n=1/certificate.json")) as claim:
        claim["answer"] = 7
    assert run(f"{ROOKS} --range n=4..4").code == 1
    assert B_FILE.read_text() == lines(2, 3, 4)


def test_a_term_that_was_edited_in_both_places_does_not_stay():
    assert run(f"{ROOKS} --range n=1..2").code == 0
    B_FILE.write_text("1 7\n2 2\n")
    with editing(Path("out/n=1/certificate.json")) as claim:
        claim["answer"] = 7
    ran = run(f"{ROOKS} --range n=3..3")
    assert (ran.code, B_FILE.read_text()) == (1, lines(2, 3))
    assert "out/n=1 is rejected" in ran.err


def test_a_stored_term_that_there_is_no_time_to_check_is_named(monkeypatch):
    def too_slow(*_):
        raise TimeUp

    assert run(f"{ROOKS} --range n=1..1").code == 0
    monkeypatch.setattr(terms, "check_folder", too_slow)
    ran = run(f"{ROOKS} --range n=2..2")
    assert (ran.code, B_FILE.read_text()) == (0, lines(1, 2))
    assert "n=1 is not checked, and stays" in ran.err


@pytest.mark.parametrize("text", ["# mine\n" + lines(1, 2), lines(1, 2, 3), "1 1\n2 5\n", "notes"])
def test_a_bfile_written_or_edited_by_hand_goes_only_by_force(text):
    assert run(f"{ROOKS} --range n=1..2").code == 0
    B_FILE.write_text(text)
    ran = run(f"{ROOKS} --range n=1..3")
    assert (ran.code, "not overwritten" in ran.err, B_FILE.read_text()) == (2, True, text)
    assert run(f"{ROOKS} --range n=1..3 --force").code == 0
    assert B_FILE.read_text() == lines(1, 2, 3)


def test_two_sequences_do_not_share_a_bfile():
    assert run(f"{ROOKS} --range n=1..2").code == 0
    ran = run(f"{ROOKS.replace('rook', 'king')} --range n=3..3")
    assert (ran.code, "not overwritten" in ran.err, B_FILE.read_text()) == (2, True, lines(1, 2))


def test_a_bfile_on_standard_output_is_all_that_is_there():
    assert run(f"{ROOKS} --range n=1..3 --b-file -")[:2] == (0, lines(1, 2, 3))


def test_a_long_bfile_comes_from_one_certificate_and_grows_from_it():
    ran = run(f"{PATHS} --range n=1..100 --json")
    assert B_FILE.read_text() == fibonacci(1, 100)
    assert {record["certificate"] for record in ran.json} == {"out/formula"}
    assert "terms checked by the kernel, with transfer matrices: 100" in ran.err
    ran = run(f"{PATHS} --range n=101..102 --format csv")
    assert B_FILE.read_text() == fibonacci(1, 102)
    assert "n=101 has more than 15 digits" in ran.err
    assert "1 proved, 0 rejected" in run("check out").out


def test_a_forged_formula_gives_no_term():
    assert run(f"{PATHS} --range n=1..10").code == 0
    with editing(Path("out/formula/certificate.json")) as claim:
        claim["answer"]["recurrence"] = [1, 2]
    assert run(f"{PATHS} --range n=11..12").out == fibonacci(11, 12)


def test_a_size_that_only_looks_linear_is_proved_by_itself():
    ran = run(PATHS.replace("1xn", "1x(n+70//n*(n//70))"), "--range n=65..74 --json")
    assert ran.json[5]["certificate"] == "out/n=70"
    assert ran.json[5]["answer"] == ran.json[6]["answer"] == int(fibonacci(71, 71).split()[1])


def test_terms_are_proved_one_by_one_if_the_formula_takes_too_long(monkeypatch):
    def prove(problem, question, out, *rest, real=proving.prove_data):
        if question["ask"] != "formula":
            return real(problem, question, out, *rest)
        (out / "unfinished").mkdir(parents=True)
        return unknown("the time ran out")

    monkeypatch.setattr(proving, "prove_data", prove)
    assert run(f"{PATHS} --range n=1..10").out == fibonacci(1, 10)
    assert len(json.loads(run("check out --json").out)) == 10
