"""Problems and certificates in the formats that other solvers and checkers read."""

from os import PathLike
from pathlib import Path

from ..formats.exports import models as exports
from ..formats.exports.refutations import export_refutations
from ..kernel.data import choice
from ..kernel.statement.connectivity import with_circuits
from ..kernel.statement.model import Model
from ..store.outputs import output_path


def export(
    certificate: str | PathLike[str], out: str | PathLike[str], *, force: bool = False
) -> list[tuple[Path, Path]]:
    """Write each refutation of a certificate into the folder `out`. Return the (DIMACS, LRAT)."""
    return export_refutations(Path(certificate), output_path(out), force=force)


def model_text(model: Model, words: str, form: str) -> str:
    if choice(form, "format", ("dimacs", "opb", "smtlib", "map"), "format") == "map":
        return exports.variable_map(model)
    model = with_circuits(model)
    if form != "dimacs":
        return "".join((exports.opb if form == "opb" else exports.smtlib)(model, words))
    from ..prover.encoding.cnf import problem_cnf

    return "".join(exports.dimacs(*problem_cnf(model), words, model.placement_variables))
