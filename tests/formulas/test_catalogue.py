"""The tool that makes the catalogue, and the catalogue that is stored."""

import json
import shutil

import catalogue
import pytest
from support.running import ROOT

STORED = ROOT / "results/catalogue.json"


def test_the_tool_remakes_a_stored_entry_and_notices_a_wrong_one(folder):
    stored = json.loads(STORED.read_text("utf-8"))
    family = "knight.total-domination.number"
    (folder / "new.json").write_text(json.dumps({"published": stored["published"]}))
    arguments = ["--only", family, "--widest", "2", "--file", "new.json", "--out", "out"]
    assert catalogue.main(arguments) == 0
    made = json.loads((folder / "new.json").read_text("utf-8"))["formulas"]
    assert made == [entry for entry in stored["formulas"] if entry["family"] == family][:2]

    wrong = made[1]["answer"]
    wrong["recurrence"][-1] += 1
    with pytest.raises(SystemExit, match="the formula gives"):
        catalogue.recounted(shutil.which("out/strips"), family, 2, wrong)
