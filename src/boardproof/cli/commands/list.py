"""list the bundled problems, or print one to copy and change"""

import argparse
import io
import json
import sys

from ...kernel.errors import BadInput

EXAMPLE = "boardproof list queens > my-queens.toml"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="print this problem's file")
    about = 'print a list of {"name", "title", "parameters", "ask", "source", "path"}'
    parser.add_argument("--json", action="store_true", help=about)


def run(args: argparse.Namespace) -> int:
    from ...formats.bundled import bundled_problems
    from ...formats.problem_file import read_problem_file
    from ...formats.tables import text_table
    from ...formats.text import read_text
    from ...kernel.data import choice

    paths = bundled_problems()
    if args.name is not None:
        if args.json:
            raise BadInput("--json lists every problem, so it takes no NAME")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # TOML is UTF-8, whatever the locale
        print(read_text(paths[choice(args.name, "NAME", paths, "problem")]), end="")
        return 0
    records, table = [], []
    for name, path in paths.items():
        file = read_problem_file(path)
        ask, source = file.question.get("ask"), file.published and file.published.source
        record = {"name": name, "title": file.title, "parameters": file.parameters}
        records.append(record | {"ask": ask, "source": source, "path": str(path)})
        defaults = " ".join(f"{key}={value}" for key, value in file.parameters.items())
        title = f"{file.title} ({source})" if source else f"{file.title}"
        table.append([name, ask or "", defaults, title])
    if args.json:
        print(json.dumps(records, indent=1))
        return 0
    print(text_table(["name", "ask", "parameters", "title"], table))
    return 0
