"""Exported refutations stand on their own: a text LRAT checker written here accepts them."""

import json
import random
from pathlib import Path

import pytest
from pysat.formula import CNF
from support import handmade
from support.planning import following

from boardproof.api.proving import prove_data
from boardproof.formats.exports.lrat_text import text_lines
from boardproof.formats.exports.refutations import export_refutations
from boardproof.formats.problem_file import read_problem_file
from boardproof.kernel.certificate import claims as certificate
from boardproof.kernel.errors import BadInput
from boardproof.kernel.evidence.lrat import encoded
from boardproof.kernel.folder import EVIDENCE, Folder


def refutes(cnf, lrat):
    lines = [line.split() for line in cnf.read_text().splitlines()]
    assert int(lines[0][3]) == len(lines) - 1 == len(CNF(from_file=str(cnf)).clauses)
    clauses = {number: set(map(int, line[:-1])) for number, line in enumerate(lines[1:], 1)}
    for label, *words in map(str.split, lrat.read_text().splitlines()):
        if words[0] == "d":
            for number in words[1:-1]:
                del clauses[int(number)]
            continue
        numbers = list(map(int, words))
        end = numbers.index(0)
        false = set(numbers[:end])
        for hint in numbers[end + 1 : -1]:
            free = clauses[hint] - false
            if len(free) != 1:
                break
            false.add(-min(free))
        if free:
            return False
        if end == 0:
            return True
        clauses[int(label)] = set(numbers[:end])
    return False


def named_refutations(evidence):
    if type(evidence) is dict:
        return ("refute" in evidence) + named_refutations(list(evidence.values()))
    return sum(map(named_refutations, evidence)) if type(evidence) is list else 0


def proved(folder, name, question, method="cnf", **parameters):
    problem = read_problem_file(name, parameters).problem
    result = prove_data(problem, question, folder / "proof", following(method))
    assert result.status == "proved"
    return folder / "proof"


PARTS = [
    {"question": {"ask": "max"}, "answer": 6},
    {"question": {"ask": "count", "exactly": 6}, "answer": 16},
]


@pytest.mark.parametrize(
    ("name", "question", "size", "least"),
    [
        ("queen-domination", {"ask": "min"}, {"n": 5}, 1),
        ("bishops", {"ask": "count", "exactly": "max"}, {"m": 4, "n": 4}, 2),
        ("bishops", {"ask": "all", "parts": PARTS}, {"m": 4, "n": 4}, 2),
    ],
)
def test_every_refutation_is_exported_and_valid(folder, name, question, size, least):
    proof = proved(folder, name, question, **size)
    pairs = export_refutations(proof, folder / "out")
    assert len(pairs) == named_refutations(Folder(proof).json(EVIDENCE)) >= least
    assert len(list((folder / "out").glob("refutation-*"))) == 3 * len(pairs)
    assert all(refutes(*pair) for pair in pairs)


def test_each_cube_and_the_cover_is_a_refutation(folder):
    steps = handmade.beating(2)
    cubes = [steps.cube(literal).refuted() for literal in (1, -1)]
    split = steps.spec(cubes=cubes, refute=handmade.added(3, [], [1, 2]))
    pairs = export_refutations(handmade.two_at_most(split).write(folder / "proof"), folder / "out")
    assert [refutes(*pair) for pair in pairs] == [True] * 3
    assert pairs[2][0].read_text() == "p cnf 4 2\n-1 0\n1 0\n"


def test_a_wrong_refutation_is_left_for_the_other_checker_to_find(folder, monkeypatch):
    monkeypatch.setattr(certificate, "Proved", None)  # and no verdict is reached on the way
    steps = handmade.beating(1)
    bound = steps.clause([-1, -2], [1]).spec(refute=handmade.added(2, [], [1]))
    evidence = {"witness": handmade.ONE_ROOK, "bound": bound}
    false = handmade.Certificate(handmade.ROOKS, handmade.MAX, 1, evidence).write(folder / "proof")
    assert [refutes(*pair) for pair in export_refutations(false, folder / "out")] == [False]


def test_the_command_exports_a_certificate_but_not_a_changed_one(command, folder):
    proof = proved(folder, "queen-domination", {"ask": "min"}, n=5)
    code, out, _ = command("encode proof")
    cnf, table, lrat = (Path(line.removeprefix("wrote ")) for line in out.splitlines())
    assert code == 0
    assert refutes(cnf, lrat)
    assert table.read_text().splitlines()[7] == "7\tqueen\t2,2"
    lrat.write_text("".join(lrat.read_text().splitlines(keepends=True)[:1]))
    assert not refutes(cnf, lrat)

    claim = json.loads((proof / "certificate.json").read_text())
    (proof / "certificate.json").write_text(json.dumps(claim | {"answer": 2}))
    code, _, err = command("encode proof/certificate.json --out again")
    assert code == 1
    assert "the answer 3, not 2" in err
    assert not list((folder / "again").iterdir())


def test_a_sweep_has_nothing_to_export(command, folder):
    proved(folder, "kings-count", {"ask": "count"}, "sweep", n=3)
    code, _, err = command("encode proof")
    assert code == 3
    assert "no LRAT refutation" in err


def to_binary(text):
    records = [line.split() for line in text.splitlines()]
    tagged = [(b"d", words[2:]) if words[1] == "d" else (b"a", words) for words in records]
    return b"".join(tag + b"".join(encoded(int(word)) for word in words) for tag, words in tagged)


def test_the_two_spellings_of_a_known_proof():
    text = "4 d 1 0\n5 -1 64 0 2 3 0\n5 d 2 3 0\n300 0 5 -4 0\n"
    binary = b"d\x02\0a\x0a\x03\x80\x01\0\x04\x06\0d\x04\x06\0a\xd8\x04\0\x0a\x09\0"
    assert to_binary(text) == binary
    assert "".join(text_lines([binary], 4)) == text


def test_a_proof_may_be_cut_anywhere():
    rng = random.Random(0)

    def numbers():
        sizes = rng.choices([-(2**40), -49, -1, 48, 50, 64, 8192], k=rng.randrange(4))
        return "".join(f"{size} " for size in sizes)

    text = "".join(f"{i} {numbers()}0 {numbers()}0\n{i} d {numbers()}0\n" for i in range(1, 300))
    binary = to_binary(text)
    for size in (1, 2, 7, 1000):
        pieces = (binary[at : at + size] for at in range(0, len(binary), size))
        assert "".join(text_lines(pieces)) == text


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        (b"x\0", "neither a nor d"),
        (b"a\x02\0", "middle of a record"),
        (b"a\x02\0\0\x80", "middle of a record"),
        (b"a" + b"\x80" * 99, "too large"),
        (b"a\x02\x01\0\0", "minus zero"),
    ],
)
def test_malformed_proofs(proof, message):
    with pytest.raises(BadInput, match=message):
        list(text_lines([proof]))
