"""Problem files, their expressions, and the problems that ship with the package."""

import json

import pytest

from boardproof.formats.bundled import bundled, bundled_problems
from boardproof.formats.expressions import evaluate
from boardproof.formats.problem_file import read_problem_file
from boardproof.kernel.errors import BadInput
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import GroundedQuestion

HEAD = 'pieces = ["queen"]\nrules = ["non-attacking"]\n'
SMALL = HEAD + "[board]\nsize = [2, 2]\n"


@pytest.fixture
def read(folder):
    def read_text(text, **parameters):
        (folder / "mine.toml").write_text(text, encoding="utf-8")
        return read_problem_file("mine.toml", parameters)

    return read_text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2*n+1", 15),
        (" (n + 1) // 2 ", 4),
        ("-n % 3", 2),
        ("n**2 − m", 46),
        ("max(m, n, 4) - min(m, n) + abs(m - n)", 8),
    ],
)
def test_expressions(text, value):
    assert evaluate(text, {"m": 3, "n": 7}, "here") == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rowz", 'did you mean "rows"'),
        ("2 rows", "is not an expression"),
        ("", "is not an expression"),
        ("1\0", "is not an expression"),
        ("rows / 2", "use whole numbers"),
        ("rows ^ 2", "use whole numbers"),
        ("1.5", "use whole numbers"),
        ("True", "use whole numbers"),
        ("open('made', 'w')", "use whole numbers"),
        ("rows.real", "use whole numbers"),
        ("max()", "use whole numbers"),
        ("1 // 0", "division by zero"),
        ("2 ** -1", "negative power"),
        ("9 ** 9 ** 9", "more than 1024 bits"),
        ("2**1000 * 2**1000", "more than 1024 bits"),
        ("(" * 500, "at most 200 characters"),
    ],
)
def test_refused_expressions(text, message):
    with pytest.raises(BadInput, match=f"^here: .*{message}"):
        evaluate(text, {"rows": 3}, "here")


def test_expressions_stand_wherever_a_number_does_and_nowhere_else(read):
    file = read(
        """
        format = 1
        title = "n"
        share-squares = true
        pieces = [{ name = "n", moves = ["king", { leaps = [["n", "-1"]] }] }]
        rules = [
            {rule = "count", of = [["n"]], in = "m", per = {lines = [["1", "m"]]}, at-most = "n"},
            { rule = "filled", in = { any = ["m", [["n", 1]], { not = { row = ["n", 1] } }] } },
            { rule = "every-square", is = { any = ["exactly", { in = [["m", "m"]] }] } },
        ]
        [parameters]
        m = 2
        n = "m + 1"
        [board]
        size = ["n", "2*n"]
        walls = [[1, "2*n"]]
        barred = { "row+column" = "n" }
        regions = { m = { column = "m" }, row = "light" }
        givens = { n = [["n", "n"]] }
        [conditions]
        exactly = { attacked-by = "n", exactly = "m" }
        [question]
        ask = "count"
        measure = { measure = "pieces", in = [["m", 1]] }
        exactly = "m - 1"
        """,
        m=3,
    )
    assert (file.title, file.name, file.parameters) == ("n", "mine-m3", {"m": 3, "n": 4})
    assert file.problem == {
        "board": {
            "size": [4, 8],
            "walls": [[1, 8]],
            "barred": {"row+column": 4},
            "regions": {"m": {"column": 3}, "row": "light"},
            "givens": {"n": [[4, 4]]},
        },
        "pieces": [{"name": "n", "moves": ["king", {"leaps": [[4, -1]]}]}],
        "rules": [
            {"rule": "count", "of": [["n"]], "in": "m", "per": {"lines": [[1, 3]]}, "at-most": 4},
            {"rule": "filled", "in": {"any": ["m", [[4, 1]], {"not": {"row": [4, 1]}}]}},
            {"rule": "every-square", "is": {"any": ["exactly", {"in": [[3, 3]]}]}},
        ],
        "conditions": {"exactly": {"attacked-by": "n", "exactly": 3}},
        "share-squares": True,
    }
    assert GroundedQuestion(file.question, ground(file.problem)).exactly == 2
    assert file.question["measure"]["in"] == [[3, 1]]


def test_copies_make_like_kinds(read):
    text = 'pieces = [{ name = "rook", copies = "k", blocks = true }, "king"]\nrules = []\n'
    pieces = read(text + "[parameters]\nk = 1\n[board]\nsize = [2, 2]", k=2).problem["pieces"]
    rook = {"moves": "rook", "blocks": True}
    assert pieces == [{"name": "rook1"} | rook, {"name": "rook2"} | rook, "king"]


def test_a_diagram_joins_what_is_listed_beside_it(read):
    file = read(
        HEAD
        + """[board]
        diagram = '''
            Q . X
            - . .
            . . .
        '''
        legend = { X = "wall" }
        region-diagram = "AAX/ABB/CCB"
        walls = [[3, 3]]
        barred = [[3, 1]]
        givens = { queen = [[2, 3]] }
        """
    )
    model = ground(file.problem).model
    cells = model.board.squares
    assert cells == [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 1), (3, 2)]
    assert {cells[s] for s in model.board.barred} == {(2, 1), (3, 1)}
    assert {cells[x - 1] for x in model.givens} == {(1, 1), (2, 3)}
    assert list(map(len, model.board.regions.values())) == [3, 2, 2]


def test_files_are_found_beside_the_problem_file(folder):
    (folder / "sub").mkdir()
    (folder / "sub/board.txt").write_text(".\n-.\n")
    (folder / "sub/regions.json").write_text('[["a"], ["a", "b"]]')
    board = '[board]\nfile = "board.txt"\nshape = "triangle"\nregion-file = "regions.json"'
    (folder / "sub/p.toml").write_bytes((HEAD + board).replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_problem_file(folder / "sub/p.toml").problem["board"] == {
        "triangle": 2,
        "barred": [[2, 1]],
        "regions": {"a": [[1, 1], [2, 1]], "b": [[2, 2]]},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pieces = [", "not valid TOML"),
        ("a = " + "[" * 5000, "nests too deeply"),
        ("format = 2\nnew-key = 1", "reads format 1, not 2"),
        ("rule = []\n" + SMALL, 'did you mean "rules"'),
        ("[board]\nsize = [2, 2]\n" + HEAD, r'"pieces" is under \[board\]; move it'),
        ("title = 3\n" + SMALL, "title: expected text"),
        (SMALL + 'diagramm = ".."', 'board: unknown key "diagramm"; did you mean "diagram"'),
        (SMALL + 'diagram = ".."', "the drawing is 1×2, the board 2×2"),
        (SMALL + 'legend = { X = "wall" }', "only a diagram has a legend"),
        (HEAD + '[board]\ndiagram = "N."', 'board.diagram, line 1 .*"N" has no meaning'),
        (HEAD + "[board]\ndiagram = 1", "board.diagram: expected text"),
        (HEAD + '[board]\nfile = "gone.txt"', "gone.txt: No such file"),
        (HEAD + '[board]\nsize = ["n", 2]', r'board.size\[1\]: .*no parameter "n"'),
        (SMALL + '[parameters]\nn = "m"\nm = 1', 'parameters.n: .*"m"'),
        (SMALL + "[parameters]\nn = 1.5", "parameters.n: expected a whole number"),
        (SMALL + "[parameters]\nmax = 1", "that name is taken"),
        (SMALL + "[parameters]\na-b = 1", "only letters, digits and _"),
        (SMALL + '[question]\nask = "cont"', 'did you mean "count"'),
        (SMALL + '[question]\nask = "max"\nexactly = 2', 'needs ask = "find" or "count"'),
        (SMALL + '[question]\ngroup = "board"', 'question.group: this needs ask = "count"'),
        (SMALL + '[published]\nsource = "x"\nfirst = 1\nterms = [1]', 'unknown parameter "n"'),
        (SMALL.replace('"queen"', '{ name = "king", copys = 2 }'), 'did you mean "copies"'),
        (SMALL.replace('"queen"', '{ name = "king", copies = "10**9" }'), "at most 10000 kinds"),
    ],
    ids=lambda value: value[-25:],
)
def test_faults_name_the_file_and_the_cause(read, text, message):
    with pytest.raises(BadInput, match=f"^mine.toml: .*{message}"):
        read(text)


def test_the_kernels_faults_name_the_file_too(read, command):
    read(SMALL.replace("non-attacking", "nonattacking"))
    with pytest.raises(BadInput, match=r"^mine.toml: rules\[1\].*did you mean"):
        command("max mine.toml")


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("quens", {}, 'did you mean "queens"'),
        ("queens.toml", {}, "no such problem file"),
        ("x" * 5000, {}, "unknown problem"),
        ("mosaic", {"colum": 2}, 'did you mean "column"'),
        ("bachet", {"n": 2}, "this problem has none"),
        ("queens", {"n": True}, "expected a whole number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unknown_names(folder, name, parameters, message):
    with pytest.raises(BadInput, match=message):
        read_problem_file(name, parameters)


def test_a_file_hides_a_bundled_name_but_a_folder_does_not(folder):
    (folder / "queens").write_text(SMALL)
    (folder / "bishops").mkdir()
    assert read_problem_file("queens").problem["board"] == {"size": [2, 2]}
    assert read_problem_file("bishops").problem["board"] == {"size": [8, 8]}


def test_every_bundled_problem_states_a_question():
    assert len(bundled_problems()) == len(list(bundled("encodings").rglob("*.toml")))
    for name in bundled_problems():
        file = read_problem_file(name)
        assert file.title
        assert GroundedQuestion(file.question, ground(file.problem)).ask == file.question["ask"]


def test_list_names_every_problem_and_prints_one_to_copy(command, folder):
    names = [line.split()[0] for line in command("list")[1].splitlines()[1:]]
    assert names == list(bundled_problems())
    records = {record["name"]: record for record in json.loads(command("list --json")[1])}
    assert records["queens"]["source"] == "OEIS A000170"
    (folder / "copy.toml").write_text(command("list veil")[1], encoding="utf-8")
    assert read_problem_file("copy.toml").problem == read_problem_file("veil").problem
    with pytest.raises(BadInput, match='did you mean "veil"'):
        command("list viel")


def test_parameters_reach_weights_remainders_and_clues(folder):
    (folder / "new.toml").write_text(
        """
        pieces = [{ name = "guard", moves = "king", weight = "n", copies = 2 }]
        rules = [
        { rule = "count", per = { family = "line", min-squares = "n" }, exactly = 0, modulo = "n" },
        { rule = "clues", clues = [{ at = ["n", 1], exactly = "n - 1" }] },
        ]
        parameters = { n = 2 }
        board = { size = [3, 3], weights = [{ weight = "n + 1", in = { row = "n" } }] }
        """
    )
    problem = read_problem_file("new.toml").problem
    ground(problem)
    assert [piece["weight"] for piece in problem["pieces"]] == [2, 2]
    assert problem["board"]["weights"] == [{"weight": 3, "in": {"row": 2}}]
    count, clues = problem["rules"]
    assert (count["per"]["min-squares"], count["modulo"]) == (2, 2)
    assert clues["clues"] == [{"at": [2, 1], "exactly": 1}]
