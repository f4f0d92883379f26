"""The digest that identifies a certificate."""

import re
import shutil
import subprocess
import sys

import pytest
from support.running import ROOT

from boardproof.store.digest import digest


@pytest.mark.skipif(sys.platform != "linux", reason="the recipe uses GNU tools")
def test_the_manuals_recipe_gives_it_whatever_the_names(tmp_path):
    folder = shutil.copytree(ROOT / "proofs/bachet.count", tmp_path / "a b")
    before = digest(folder)
    for name in ("read me.txt", "-n", "it's", "é", "Z", "a\\b", "a\nb", ".hidden", "sub/file"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(name)
    recipe = re.search(
        r"```sh\n(find .*?)```", (ROOT / "docs/guide/publishing.md").read_text(), re.S
    )[1]
    printed = subprocess.check_output(recipe, shell=True, cwd=folder, text=True)
    assert printed.split()[0] == digest(folder) != before
