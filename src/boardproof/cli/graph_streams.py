"""`--graphs`: one question about each graph of a stream, answered as a row of CSV or JSON."""

import argparse
import csv
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path

from ..api.results import Result
from ..formats.boards.graphs import graphs_in
from ..formats.boards.source import Drawing, Reading, Source
from ..kernel.data import Json
from ..kernel.errors import BadInput
from .flags import READING_FLAGS, given_flags

COLUMNS = ("number", "graph", "vertices", "edges", "status", "answer", "certificate")
Answering = Callable[[Drawing], tuple[Result, dict[str, Json]]]


def answer_each(args: argparse.Namespace, answer: Answering) -> int:
    """The exit code is 3 if any answer is unknown. CSV is written as the answers come."""
    if flags := given_flags(args, ("board", "regions", "wrap", *READING_FLAGS)):
        raise BadInput(f"{flags[0]}: with --graphs, each line of the stream is the board")
    table = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore", lineterminator="\n")
    records, settled = [], True
    for number, (code, drawing) in enumerate(_graphs(args.graphs), 1):
        graph = drawing.board["graph"]
        record = {"number": number, "graph": code, "vertices": graph["vertices"]}
        result, answered = answer(drawing)
        record |= {"edges": len(graph["edges"])} | answered
        settled = settled and result.status == "proved"
        if args.json:
            records.append(record)
            continue
        if number == 1:
            table.writeheader()
        text = result.answer if type(result.answer) is str else json.dumps(result.answer)
        table.writerow(record | {"answer": "" if result.answer is None else text})
        sys.stdout.flush()
    if args.json:
        print(json.dumps(records))
    return 0 if settled else 3


def _graphs(name: str) -> Iterator[tuple[str, Drawing]]:
    source = Source("standard input" if name == "-" else name, Reading(flags=True))
    with nullcontext(sys.stdin) if name == "-" else Path(name).open(encoding="utf-8") as lines:
        try:
            yield from graphs_in(iter(lines), source)
        except UnicodeDecodeError:
            raise source.error(0, "not UTF-8 text; save the file as UTF-8") from None
