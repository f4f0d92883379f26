"""Finding certificates, the words and JSON of a verdict, and exit codes."""

import json
import os
import sys
from pathlib import Path

import pytest
from support.handmade import ROOKS, Certificate, problem, two_at_most

from boardproof.kernel.certificate import verdicts
from boardproof.kernel.command import main, read_limits
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import Limits

FALSE = two_at_most()._replace(answer=3)
THEOREM = Certificate({}, {"ask": "theorem"}, True, {})


@pytest.fixture
def check(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["kernel", *arguments])
        return main(), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize(
    "certificates, code, allowed, summary",
    [
        ([two_at_most()], 0, 0, "1 proved, 0 rejected, 0 unchecked"),
        ([FALSE, two_at_most()], 1, 1, "1 proved, 1 rejected, 0 unchecked"),
        ([two_at_most(), THEOREM], 3, 0, "1 proved, 0 rejected, 1 unchecked"),
        ([THEOREM, FALSE], 1, 1, "0 proved, 1 rejected, 1 unchecked"),
        ([], 3, 3, "nothing to check"),
    ],
)
def test_exit_codes(certificates, code, allowed, summary, check):
    for number, certificate in enumerate(certificates):
        certificate.write(Path(str(number)))
    status, out, err = check(".")
    assert (status, out.splitlines()[-1], err) == (code, summary, "")
    assert check(".", "--allow-unchecked")[0] == allowed


def test_the_text_of_a_verdict(check):
    two_at_most().write(Path("a")), FALSE.write(Path("b"))
    assert check("a/certificate.json", "b")[1].splitlines()[:-1] == [
        "proved    a",
        "          On the 2×2 board, place rooks so that no piece attacks another. "
        "The greatest possible number of pieces is 2.",
        "          Rests on the kernel.",
        "rejected  b",
        "          the evidence gives the answer 2, not 3",
    ]


def test_json_is_all_there_is_on_standard_output(check):
    two_at_most().write(Path("a")), FALSE.write(Path("b")), THEOREM.write(Path("c"))
    _, out, err = check(".", "--json")
    records = json.loads(out)
    assert [(r["path"], r["status"], r["answer"]) for r in records] == [
        ("a", "proved", 2),
        ("b", "rejected", None),
        ("c", "unchecked", None),
    ]
    assert records[0]["statement"].endswith("is 2.") and records[1]["statement"] is None
    assert err == "1 proved, 1 rejected, 1 unchecked\n"


@pytest.mark.parametrize(
    "arguments, reason",
    [
        (["absent\x1b"], "absent\\x1b: No such file or directory"),
        (["a/f1"], "a/f1: Not a directory"),
        (["x" * 300 + "/certificate.json"], "File name too long"),
        (["a", "--limit", "widht=3"], 'did you mean "width"?'),
        (["a", "--limit", "width"], "expected width=N"),
        (["a", "--limit", "width=-1"], "expected width=N"),
        (["a", "--limit", "width=" + "9" * 31], "expected width=N"),
    ],
)
def test_bad_arguments(arguments, reason, check):
    two_at_most().write(Path("a"))
    status, out, err = check(*arguments)
    assert (status, out) == (2, "") and reason in err


def test_limits_come_from_the_command_line(check):
    assert read_limits(["width=5", "bits=9", "width=6"]) == Limits(width=6, bits=9)
    two_at_most().write(Path("a"))
    status, out, _ = check("a", "--limit", "squares=3")
    assert status == 1 and "past the limit squares=3" in out


def test_which_folders_are_certificates(check):
    for path in ("top/b", "top/b/inner", "top/a/deep", "top/.hidden", "top/c/unfinished", "out"):
        two_at_most().write(Path(path))
    Path("top/link").symlink_to("../out")
    Path("top/b/unfinished").mkdir()
    (two_at_most().write(Path("top/d")) / "certificate.json").unlink()
    assert [(r["path"], r["reason"]) for r in json.loads(check("top", "--json")[1])] == [
        ("top/a/deep", None),
        ("top/b", None),
        ("top/b/inner", None),
        ("top/c", "the proof is unfinished"),
        ("top/d", "certificate.json is missing, or is not a regular file"),
    ]


FORGED = "\nproved    x\r\x1b[32m\x9b\u2028\u202e\x07"


@pytest.mark.parametrize(
    "certificate",
    [
        two_at_most()._replace(answer=FORGED),
        two_at_most()._replace(problem=ROOKS | {FORGED: 1}),
        two_at_most()._replace(problem=problem((2, 2), pieces=[{"name": FORGED}])),
        two_at_most()._replace(problem=problem((2, 2), regions={FORGED: "all"})),
        two_at_most()._replace(question={"ask": FORGED}),
        two_at_most()._replace(evidence={"witness": {FORGED: []}, "bound": {}}),
        two_at_most({"steps": FORGED}),
        two_at_most({"steps": json.dumps([FORGED]).encode()}),
    ],
)
def test_a_certificate_cannot_forge_lines_or_colours(certificate, check):
    certificate.write(Path(FORGED))
    out = check(".")[1].removesuffix("\n").split("\n")
    assert len(out) == 3 and all(map(str.isprintable, out))
    assert out[0].startswith("rejected  \\nproved") and out[1].startswith(" " * 10)
    assert check(".", "--json")[1].replace("\n", "").isprintable()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_folder_whose_name_is_not_utf8(check):
    two_at_most().write(Path(os.fsdecode(b"caf\xe9")))
    assert check(".")[1].startswith("proved    caf\\udce9\n")
    assert os.fsencode(json.loads(check(".", "--json")[1])[0]["path"]) == b"caf\xe9"


def test_a_verdict_says_when_the_scanner_is_not_the_kernels_own():
    split = Path(__file__).parents[1] / "compatibility" / "certificates" / "split"
    checker = Checker(Folder(split), lambda f, cost: lambda *given: f(*given))
    assert verdicts.judge(checker).trust == "the kernel, with LRAT, its inner loops compiled"


@pytest.mark.parametrize("error", [MemoryError, RecursionError])
def test_running_out_of_memory_is_a_refusal(error, monkeypatch, tmp_path):
    def fail(_):
        raise error

    monkeypatch.setattr(verdicts, "check_certificate", fail)
    verdict = verdicts.judge(Checker(Folder(two_at_most().write(tmp_path))))
    assert verdict.status == "rejected" and "needs more memory" in verdict.reason
