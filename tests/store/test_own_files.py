"""We remove or replace only what we can show that we wrote."""

import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
from support.planning import following
from support.running import ROOT, editing, run

from boardproof import BadInput, Count, Max, Problem, check, export, load, prove
from boardproof.api.proving import prove_with
from boardproof.cli.main import main
from boardproof.prover import questions
from boardproof.store.atomic import write_atomically
from boardproof.store.certificates import files_of, read_claim, write_certificate
from boardproof.store.workspace import opened
from boardproof.theorems import bishops
from boardproof.theorems.checker.certificate import certify, statement

BISHOPS = "bishops --set m=3 --set n=3"
MAX = f"max {BISHOPS} --jobs 1"
ROOKS = "sequence --board nxn --piece rook --rule non-attacking --ask max --jobs 1"
BYSTANDERS = ("mine.smt2", "001-fact1-mine.smt2", "mine.lrat.gz", "mine.steps.xz", ".mine")
CLAIMS = """
from boardproof import Claim, Max, Problem
CLAIMS = [Claim("rooks", Max(Problem("{0}x{0}", "rook", "non-attacking")), {0})]
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(name, text="mine"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def tree(folder="."):
    paths = Path(folder).rglob("*")
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in paths}


def refused(command, words="--out"):
    """The command ends as bad input, and leaves every file as it was."""
    before, ran = tree(), run(command)
    assert (ran.code, tree()) == (2, before), ran.err
    assert words in ran.err
    return ran.err


def test_a_proof_leaves_exports_and_other_files_alone():
    assert run(f"encode {BISHOPS} --out .").code == 0
    for name in BYSTANDERS:
        put(name)
    before = tree()
    for command in (
        f"count {BISHOPS} --jobs 1 --out .",
        f"count {BISHOPS} --jobs 1 --out . --list",
    ):
        assert run(command).code == 0
        assert tree().items() >= before.items()
        assert tree().keys() - before.keys() == files_of(Path())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("certificate.json", '{"subject": "example.org"}'),
        ("certificate.json", ""),
        ("certificate.json/notes", "mine"),
        ("unfinished", "mine"),
        ("unfinished/.draft", "mine"),
        ("unfinished/.git/HEAD", "mine"),
        ("unfinished/lock", "mine"),
        ("unfinished/claim.json", '{"insurer": "Acme"}'),
    ],
)
def test_a_folder_with_someone_elses_file_in_our_place_is_refused(name, text):
    put(f"out/{name}", text)
    assert "bishops.toml" not in refused(f"{MAX} --out out", "is in the way")


def test_a_link_is_not_ours():
    Path("elsewhere").mkdir()
    Path("unfinished").symlink_to("elsewhere")
    refused(f"{MAX} --out .")


def test_no_file_of_a_new_certificate_replaces_a_namesake():
    assert run(f"{MAX} --out first").code == 0
    for name in files_of(Path("first")) - {"certificate.json"}:
        put(f"{name}.out/{name}")
        ran = run(f"{MAX} --out {name}.out")
        assert (ran.code, f"{name} is in the way" in ran.err) == (2, True)
        assert Path(f"{name}.out/{name}").read_text() == "mine"
        assert not Path(f"{name}.out/certificate.json").exists()


def test_evidence_cannot_have_other_files_removed():
    assert run(f"{MAX} --out out").code == 0
    names = ["notes.txt", "../outside.lrat.gz"]
    for name in names:
        put(f"out/{name}")
    with editing(Path("out/evidence.json.gz")) as evidence:
        evidence["extra"] = [{"steps": name} for name in names]
    assert run(f"{MAX} --out out").code == 0
    assert [Path("out", name).read_text() for name in names] == ["mine", "mine"]


@pytest.mark.parametrize("damage", ["evidence.json.gz", "bound.steps.gz"])
def test_our_own_damaged_certificate_is_replaced(damage):
    assert run(f"{MAX} --out out").code == 0
    assert Path("out", damage).exists()
    put(f"out/{damage}", "torn")
    assert run(f"{MAX} --out out").code == run("check out").code == 0


def test_a_file_put_among_our_work_stays():
    with opened(Path("out"), {}, {}) as workspace:
        workspace.record("best", 1, {"bound.lrat.gz": b""})
        put("out/unfinished/notes.txt")
    assert tree("out") == {"unfinished": False, "unfinished/notes.txt": b"mine"}


def test_an_exchange_that_was_cut_short_is_finished(monkeypatch):
    find = {"ask": "find"}

    def publish(name):
        with opened(Path("out"), {}, find) as workspace:
            files = {name: name.encode(), "same.lrat.gz": os.urandom(8)}
            evidence = {"impossible": {"steps": name, "refute": "same.lrat.gz"}}
            workspace.publish(write_certificate(workspace.path, {}, find, 1, evidence, files))

    def link(source, target):
        if target.name == "certificate.json":
            raise KeyboardInterrupt
        shutil.copy(source, target)

    publish("a.lrat.gz")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "link", link)
        publish("b.lrat.gz")
    publish("c.lrat.gz")
    assert set(tree("out")) == {"certificate.json", "evidence.json.gz", "c.lrat.gz", "same.lrat.gz"}


def test_another_theorem_removes_the_old_obligations_and_nothing_else():
    certify(bishops.SQUARE, Path("out"))
    for name in BYSTANDERS:
        put(f"out/{name}")
    with opened(Path("out"), *statement(bishops.COLOURS), force=True) as workspace:
        workspace.publish(certify(bishops.COLOURS, workspace.path))
    certify(bishops.COLOURS, Path("fresh"))
    assert tree("out") == tree("fresh") | dict.fromkeys(BYSTANDERS, b"mine")


def test_every_stored_certificate_names_all_its_files():
    folders = [path.parent for path in ROOT.glob("proofs/*/certificate.json")]
    assert folders
    for folder in folders:
        assert files_of(folder) == {path.name for path in folder.iterdir()} - {"label.json"}


def test_work_that_release_1_left_is_carried_on():
    question = Max(Problem("3x3", "rook", "non-attacking"))
    claim = read_claim(prove(question, jobs=1).certificate)
    put("out/unfinished/claim.json", json.dumps({k: claim[k] for k in ("problem", "question")}))
    put("out/unfinished/lock", "")
    put("out/unfinished/.bound.lrat.gz.4711.partial")
    Path("out/unfinished/bound-0.lrat.gz").write_bytes(gzip.compress(b""))
    assert prove(question, out="out", jobs=1).answer == 3
    assert set(tree("out")) == files_of(Path("out"))


@pytest.mark.slow
def test_verify_replaces_its_own_certificates_and_nothing_else():
    put("claims.py", CLAIMS.format(2))
    for name in BYSTANDERS:
        put(f"proofs/rooks/{name}")
    assert run("verify claims.py --jobs 1").code == 0
    put("claims.py", CLAIMS.format(3))
    for damaged in (None, "certificate.json"):
        if damaged:
            put(f"proofs/rooks/{damaged}", "{")
        assert run("verify claims.py --jobs 1").code == 0
        assert [verdict.answer for verdict in check("proofs")] == [3]
        assert tree("proofs/rooks").items() >= dict.fromkeys(BYSTANDERS, b"mine").items()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["certificate.json", "label.json"])
def test_verify_refuses_someone_elses_file(name):
    put("claims.py", CLAIMS.format(2))
    put(f"proofs/rooks/{name}", '{"note": "mine"}')
    assert run("verify claims.py --jobs 1").code == 2
    assert Path("proofs/rooks", name).read_text() == '{"note": "mine"}'


@pytest.mark.parametrize(
    "command",
    [
        MAX,
        "verify --only none",
        f"{ROOKS} --range n=1..2",
        "encode queens",
        "show queens",
        "report",
    ],
)
def test_an_empty_out_is_refused(command, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([*command.split(), "--out", ""])
    assert "--out: the name is empty" in capsys.readouterr().err
    assert tree() == {}


def test_an_empty_out_is_refused_in_python():
    with pytest.raises(BadInput, match="empty"):
        prove(Max(load("bishops")), out="")
    with pytest.raises(BadInput, match="empty"):
        export(ROOT / "proofs/bachet.count", "")
    assert tree() == {}


@pytest.mark.parametrize("out", ["file", "file/below", "x" * 300])
@pytest.mark.parametrize(
    "command", [MAX, f"{ROOKS} --range n=1..2", f"encode {BISHOPS}", "encode stored"]
)
def test_a_bad_out_is_named_and_the_problem_is_not(command, out):
    put("file")
    shutil.copytree(ROOT / "proofs/bachet.count", "stored")
    assert refused(f"{command} --out {out}").startswith("error: --out: ")


def test_the_next_write_removes_what_a_killed_one_left():
    names = [".file.4711.partial", ".other.4711.partial", ".file.mine.partial"]
    for name in names:
        put(name)
        os.utime(name, (0, 0))
    put(".file.beef.partial")  # its writer may be at work
    write_atomically(Path("file"), "new")
    assert set(tree()) == {"file", ".file.beef.partial", *names[1:]}


def test_a_certificate_that_needs_a_higher_limit_is_not_called_foreign():
    assert run(f"{MAX} --out out").code == 0
    before, ran = tree(), run(f"{MAX} --out out --limit record=20")
    assert ran.code != 0 and "--limit" in ran.out + ran.err
    assert tree() == before


def test_force_replaces_a_certificate_and_work_about_another_question():
    with pytest.raises(KeyboardInterrupt), opened(Path("out"), {}, {}) as workspace:
        workspace.record("best", [1])
        raise KeyboardInterrupt
    put("out/mine.txt")
    for command in (MAX, f"count {BISHOPS}"):
        refused(f"{command} --out out", "--force")
        assert run(f"{command} --out out --force").code == 0
        assert set(tree("out")) == files_of(Path("out")) | {"mine.txt"}
    assert check("out")[0].answer == 70


@pytest.mark.slow
def test_verify_does_not_replace_a_certificate_that_is_not_its_claims():
    put("claims.py", CLAIMS.format(2))
    assert run(f"{MAX} --out proofs/rooks").code == 0
    before, ran = tree("proofs/rooks"), run("verify claims.py")
    assert (ran.code, "--force" in ran.out, tree("proofs/rooks")) == (2, True, before)
    assert run("verify claims.py --force").code == 0
    assert check("proofs/rooks")[0].answer == 2


@pytest.mark.slow
def test_a_label_is_kept_if_it_was_edited_and_follows_its_script_if_not():
    label = Path("proofs/rooks/label.json")
    put("claims.py", CLAIMS.format(2))
    put(label, '{"id": "rooks", "source": "", "script": "old", "order": 9}')  # with no seal
    assert run("verify claims.py").code == 0
    put("claims.py", CLAIMS.format(2).replace("2)]", "2, source='A book')]"))
    assert run("verify claims.py").code == 0
    assert json.loads(label.read_text())["source"] == "A book"
    put(label, edited := label.read_text().replace("A book", "A book, page 3"))
    assert (run("verify claims.py").code, label.read_text()) == (2, edited)


def test_a_claim_that_a_crash_emptied_does_not_block_the_resume():
    put("out/unfinished/claim.json", "")
    put("out/unfinished/best.note", "")
    assert run(f"{MAX} --out out").code == 0
    assert set(tree("out")) == files_of(Path("out"))


def test_a_certificate_is_on_the_disk_before_its_work_is_removed(monkeypatch):
    synced = set()

    def fsync(descriptor):
        assert Path("out/unfinished/lock").exists()
        synced.add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "fsync", fsync)
    assert run(f"{MAX} --out out").code == 0
    assert synced >= {path.stat().st_ino for path in [Path("out"), *Path("out").iterdir()]}


@pytest.mark.parametrize("wanted", ["--evidence lrat", "--list"])
def test_a_finished_proof_is_checked_and_not_proved_again(wanted, monkeypatch):
    command = "count --board 3x4 --piece king --rule non-attacking --json --out out"
    prove_with(Count(Problem("3x4", "king", "non-attacking")), Path("out"), following("sweep"))
    first = run(f"{command} {wanted}")
    assert list(Path("out").glob("list.*"))  # the sweep would not do
    monkeypatch.delattr(questions, "solve")
    assert run(f"{command} {wanted}").json == first.json
