"""JSON, and the files of a certificate."""

import gzip
import lzma
import os
import struct
import zlib

import pytest
from support.handmade import counting_bound, packed, refusal, two_at_most

from boardproof.kernel import data
from boardproof.kernel.errors import BadInput, OverLimit, Rejected
from boardproof.kernel.folder import CHUNK, Folder
from boardproof.kernel.limits import DEFAULT_LIMITS, Limits


@pytest.mark.parametrize(
    "text, reason",
    [
        (b'[{"a": 1, "\\u0061": 1}]', "a key appears twice"),
        (b"[1.0]", "expected a whole number, found 1.0"),
        (b"1e2", "expected a whole number, found 1e2"),
        (b"NaN", "expected a whole number, found NaN"),
        (b"-Infinity", "expected a whole number, found -Infinity"),
        (b"", "not valid JSON"),
        (b"1 2", "not valid JSON"),
        (b'"\xff"', "not valid JSON"),
        ("[1]".encode("utf-16"), "not valid JSON"),
        (b"[" * 33 + b"0" + b"]" * 33, "the nesting is past the limit depth=32"),
        (b'{"a":' * 33 + b"0" + b"}" * 33, "the nesting is past the limit depth=32"),
        (b"[" * 100_000, "the nesting is past the limit depth=32"),
        (b'{"a": [%d]}' % -(2**8192), "an integer is past the limit bits=8192"),
        (b"9" * 100_000, "an integer is past the limit bits=8192"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_json_is_read_strictly(text, reason):
    with pytest.raises(BadInput, match=f"^here: {reason}"):
        data.parse_json(text, "here", DEFAULT_LIMITS._replace(bits=8192))


def test_json_may_reach_its_limits():
    limits = Limits(depth=2, bits=8, record=7)
    assert data.parse_json(b"[[255]]", "here", limits) == [[255]]
    with pytest.raises(OverLimit, match="record=7; raise it with --limit record=N"):
        data.parse_json(b"[[255]] ", "here", limits)


def test_sameness_is_about_values_and_their_types():
    assert data.same({"a": [1], "b": None}, {"b": None, "a": [1]})
    assert not any(data.same(*pair) for pair in [(1, True), ([0], [False]), (0, None), (1, "1")])


@pytest.mark.parametrize(
    "read, good, bad, reason",
    [
        (data.integer, -3, True, "expected a whole number, found true"),
        (lambda v, at: data.integer(v, at, 2), 2, 1, "of at least 2, found 1"),
        (data.integers, [], [1, False], "a list of whole numbers"),
        (data.integers, [1], {}, "a list of whole numbers"),
        (data.boolean, False, 0, "expected true or false"),
        (data.name, "é" * 80, "é" * 81, "1 to 80 printable characters"),
        (data.name, "a", "", "1 to 80 printable characters"),
        (data.name, "a b", "a\nb", "1 to 80 printable characters"),
        (data.name, "1", ["1"], "1 to 80 printable characters"),
        (data.table, {}, [], "expected a table"),
        (lambda v, at: data.fields(v, at, "a", "b"), {"a": 1}, {"b": 1}, 'key "a" is missing'),
        (lambda v, at: data.fields(v, at, "", "rules"), {}, {"rule": 1}, 'did you mean "rules"'),
        (lambda v, at: data.choice(v, at, ["x", "y"], "word"), "y", 7, 'choose from "x", "y"'),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused(read, good, bad, reason):
    assert read(good, "here") == good
    with pytest.raises(BadInput, match=f"^here: .*{reason}"):
        read(bad, "here")


def test_items_carry_their_places():
    assert data.items([7, 8], "here", 1) == [(7, "here[1]"), (8, "here[2]")]
    for bad in ([], "ab"):
        with pytest.raises(BadInput, match="a list that is not empty"):
            data.items(bad, "here", 1)


def test_quoted_values_are_short_and_inert():
    assert data.shown("é\x1b[31m\u202e\u2028\x9b\ud800") == (
        '"é\\u001b[31m\\u202e\\u2028\\x9b\\ud800"'
    )
    assert data.shown("x" * 1000) == '"' + "x" * 159 + "…"


@pytest.mark.parametrize("name", ["steps", "steps.gz", "steps.xz"])
@pytest.mark.parametrize("end", [b"", b"\n"])
def test_lines_are_whole_across_chunks(name, end, tmp_path):
    lines = [b"a" * (CHUNK - 1), b"b", b"", b"c" * (2 * CHUNK), b"d"]
    (tmp_path / name).write_bytes(packed(name, b"\n".join(lines) + end))
    assert list(Folder(tmp_path).lines(name)) == lines


def test_an_xz_file_may_be_longer_than_a_chunk(tmp_path):
    content = os.urandom(CHUNK + 1000)
    (tmp_path / "a.xz").write_bytes(packed("a.xz", content))
    assert Folder(tmp_path).read("a.xz") == content


@pytest.mark.parametrize(
    "name",
    ["../f1", "/f1", "inner/f1", ".", "..", ".f1", "", "f1\n", "f1\0", "F1", "a" * 201, 1, ["f1"]],
)
def test_evidence_has_plain_names(name, tmp_path):
    (tmp_path / "f1").write_bytes(counting_bound()["steps"])
    reason = refusal(tmp_path / "inner", two_at_most({"steps": name}))
    assert reason.endswith("is not a plain file name")


@pytest.mark.parametrize("name", ["certificate.json", "evidence.json.gz", "f1"])
@pytest.mark.parametrize("stand_in", ["nothing", "link", "pipe", "folder"])
def test_only_regular_files_are_read(name, stand_in, tmp_path):
    path = two_at_most().write(tmp_path / "proof") / name
    path.rename(tmp_path / name)
    if stand_in == "link":
        path.symlink_to(tmp_path / name)
    elif stand_in == "pipe":
        os.mkfifo(path)
    elif stand_in == "folder":
        path.mkdir()
    assert refusal(path.parent) == f"{name} is missing, or is not a regular file"


def xz_asking_for(dictionary_code):
    """A tiny xz file whose block header names a dictionary of 2^(12 + code/2) bytes."""
    content = bytearray(lzma.compress(b"[]", preset=0))
    content[16] = dictionary_code
    content[20:24] = struct.pack("<I", zlib.crc32(content[12:20]))
    return bytes(content)


@pytest.mark.parametrize(
    "name, content, reason",
    [
        ("a.gz", b"plain", "Not a gzipped file"),
        ("a.gz", gzip.compress(b"[]")[:-3], "ended before"),
        ("a.gz", gzip.compress(b"[]")[:10] + b"\xff" * 20, "while decompressing"),
        ("a.xz", b"plain text, and enough of it", "not supported"),
        ("a.xz", b"", "cut short"),
        ("a.xz", packed("a.xz", b"[]")[:-3], "cut short"),
        ("a.xz", packed("a.xz", b"[]") * 2, "something follows"),
        ("a.xz", xz_asking_for(40), "Memory usage limit"),
    ],
    ids=range(8),
)
def test_a_damaged_archive_is_named(name, content, reason, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Rejected, match=f"^{name} cannot be read: .*{reason}"):
        Folder(tmp_path).read(name)


def test_the_largest_xz_preset_is_read(tmp_path):
    (tmp_path / "a.xz").write_bytes(xz_asking_for(28))  # 64 MB, as xz -9 writes
    assert Folder(tmp_path).json("a.xz") == []


@pytest.mark.parametrize(
    "new, reason",
    [
        ('"format": 4', "this checker reads formats 1 to 3, not 4"),
        ('"format": true', "format: expected a whole number"),
        ('"format": 1, "title": "x"', 'unknown key "title"'),
    ],
)
def test_the_claim_has_four_keys_and_a_known_format(new, reason, tmp_path):
    changed = two_at_most()._replace(text=lambda text: text.replace('"format": 1', new))
    assert reason in refusal(tmp_path, changed)
