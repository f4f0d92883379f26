"""The report as headless Chromium lays it out: wide and narrow, light and dark."""

import json
import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest
from support.drawn_boards import MARKUP

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"""


def chromium():
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return [path, *FLAGS.split(), *["--no-sandbox"] * (os.geteuid() == 0)]
    if os.environ.get("BOARDPROOF_CI"):
        pytest.fail("Chromium is not on PATH")
    return pytest.skip("Chromium is not on PATH")


def test_the_page_fits_and_can_be_read(run, proofs, forged, theorem, tmp_path):
    command = [*chromium(), f"--user-data-dir={tmp_path / 'profile'}"]
    assert run("report", proofs, forged, theorem, "--title", MARKUP[0])[0] == 1
    probe = Path(shutil.copy(Path(__file__).with_name("probe.html"), tmp_path))
    dom = subprocess.run(
        [*command, probe.as_uri()], capture_output=True, check=True, encoding="utf-8", timeout=300
    ).stdout
    views = json.loads(unescape(re.search('<pre id="out">(.*?)</pre>', dom)[1]))
    assert len(views) == 6
    for name, view in views.items():
        assert view.pop("contrast") >= 4.5, name
        assert view.pop("smallest") >= 40, name
        assert view == {
            "title": MARKUP[0],
            "overflow": 0,
            "dark": name.endswith("dark"),
            "articles": 9,
            "planted": 0,
            "clipped": 0,
        }, name
