"""The problem files and claim scripts that ship with the package."""

from pathlib import Path
from typing import Literal

from ..kernel.data import choice, shown
from ..kernel.errors import BadInput
from .text import is_file

PACKAGE = Path(__file__).resolve().parents[1]
FOLDERS = ("", "parameters", "tiles", "tours", "dudeney", "atlas", "extended")


def bundled(name: Literal["encodings", "verify", "lean"]) -> Path:
    """A shipped folder: inside the package when installed, at the root of a checkout."""
    installed = PACKAGE / "bundled" / name
    return installed if installed.is_dir() else PACKAGE.parents[1] / name


def bundled_problems() -> dict[str, Path]:
    """Each bundled problem file by its name, folder by folder."""
    folder = bundled("encodings")
    groups = (folder.joinpath(inner).glob("*.toml") for inner in FOLDERS)
    return {path.stem: path for paths in groups for path in sorted(paths, key=lambda p: p.stem)}


def find_problem(name_or_path: str | Path) -> Path:
    """The file at that path if there is one, or else the bundled problem of that name."""
    path = Path(name_or_path)
    if is_file(path):
        return path
    if isinstance(name_or_path, Path) or path.name != name_or_path or path.suffix:
        raise BadInput(f"{shown(str(name_or_path))}: no such problem file")
    problems = bundled_problems()
    where = "no such file, and not in `boardproof list`"
    return problems[choice(name_or_path, where, problems, "problem")]
