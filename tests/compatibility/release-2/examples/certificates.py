import gzip
import json
from pathlib import Path

import boardproof

problem = {"board": {"size": [2, 2]}, "pieces": ["rook"], "rules": ["non-attacking"]}
claim = {"format": 1, "problem": problem, "question": {"ask": "max"}, "answer": 2}
evidence = {"witness": {"rook": [[1, 1], [2, 2]]}, "bound": {"steps": "bound.steps"}}

folder = Path("two-rooks")
folder.mkdir()
(folder / "certificate.json").write_text(json.dumps(claim))
(folder / "evidence.json.gz").write_bytes(gzip.compress(json.dumps(evidence).encode()))
(folder / "bound.steps").write_text('["clause", [], [1, 2, 5], null]\n')

assert boardproof.check(folder)[0].status == "proved"
