"""Each way in which the statement language says no, with its message."""

import pytest
from support.stating import fact, kinds, problem, read, rule, under

from boardproof.kernel.errors import BadInput

PATH = {"vertices": 3, "edges": [[1, 2], [2, 3]]}
AB = kinds("AB")
CORNER = {"queen": [[1, 1]]}
READINGS = {"measure": "readings", "words": ["AB"]}

DOMINO = {"name": "D", "tile": [[1, 1], [1, 2]]}
TOUR = {"name": "king", "route": "open-tour"}


def tiled(*rules, tile=None, **board):
    return problem(*rules, pieces=[DOMINO | (tile or {})], **board)


def toured(*rules, route=None, **board):
    return problem(*rules, pieces=[TOUR | (route or {})], **board)


def moving(moves, **board):
    return problem(pieces=kinds("A", moves), **board)


def per(family, **board):
    return problem(rule("count", per=family, at_most=1), pieces=["stone"], **board)


def everywhere(condition, **more):
    return problem(rule("every-square", is_=condition), **more)


PROBLEMS = [
    ([], "problem: expected a table"),
    ({"board": {"size": [1]}, "pieces": ["king"]}, 'problem: the key "rules" is missing'),
    (problem() | {"rule": []}, 'problem: unknown key "rule"; did you mean "rules"?'),
    (problem(walls=[[0, 1]]), "not a square of this board; rows and columns count from 1"),
    (problem(graph={"vertices": 2, "edges": [[1, 0]]}), "; vertices count from 1"),
    (problem(pieces=kinds("A", weight=-1)), "pieces[1].weight: expected a whole number of at"),
    (problem(weights={"rim": 2}), "board.weights: expected a list"),
    (problem(weights=[{"weight": 2}]), 'board.weights[1]: the key "in" is missing'),
    (problem(weights=[{"weight": -2, "in": "rim"}]), "weights[1].weight: expected a whole number"),
    (
        problem(weights=[{"weight": 2, "in": "rim"}, {"weight": 3, "in": "dark"}]),
        "board.weights[2]: the square (1,2) has a weight already",
    ),
    (problem(rule("count", modulo=2)), "rules[1]: give exactly, or one or both"),
    (everywhere({"attacks": "all", "modulo": 2}), "rules[1].is: give exactly, or one or both"),
    (problem(rule("count", exactly=0, modulo=1)), "modulo: expected a whole number of at least 2"),
    (problem(rule("count", at_most=3, modulo=3)), "rules[1]: a remainder modulo 3 is at most 2"),
    (per({"family": "row"}), 'rules[1].per: the key "min-squares" is missing'),
    (per({"family": "row", "min-squares": 0}), "per.min-squares: expected a whole number of at"),
    (problem(rule("clues", clues=[], beside="rook")), "beside: give a piece that only leaps"),
    (problem(rule("clues", clues=[{"exactly": 1}])), 'clues[1]: the key "at" is missing'),
    (problem(rule("clues", clues=[{"at": [1, 1]}])), "clues[1]: give exactly, or one or both"),
    (
        problem(rule("clues", clues=[{"at": [4, 1], "exactly": 1}])),
        "rules[1].clues[1].at: [4, 1] is no square or wall of this board",
    ),
    (
        problem("minimal-dominating", pieces=kinds("A", "rook", blocks=True)),
        "rules[1]: this rule needs pieces that do not block each other, since taking a piece away",
    ),
    (problem(shared=1), "share-squares: expected true or false"),
    (problem() | {"rules": "filled"}, "rules: expected a list"),
    (problem() | {"board": {}}, "board: give exactly one of size, hex, triangle and graph"),
    (problem(size=[2], hex=2), "board: give exactly one of"),
    (problem(wall=[]), 'board: unknown key "wall"; did you mean "walls"?'),
    (problem(size=[]), "board.size: expected a list that is not empty"),
    (problem(size=[3, 0]), "board.size[2]: expected a whole number of at least 1"),
    (problem(size=[True]), "board.size[1]: expected a whole number, found true"),
    (problem(hex=0), "board.hex: expected a whole number of at least 1"),
    (problem(triangle="3"), "board.triangle: expected a whole number"),
    (problem(wrap="moebius"), 'board.wrap: unknown wrap "moebius"; did you mean "mobius"?'),
    (problem(size=[2, 2, 2], wrap="cylinder"), "board.wrap: this board cannot be a cylinder"),
    (problem(size=[4], wrap="mobius"), "board.wrap: this board cannot be a Möbius strip"),
    (problem(hex=2, wrap="torus"), "board.wrap: this board cannot be a torus"),
    (problem(walls=[[4, 1]]), "board.walls[1]: [4, 1] is not a square of this board"),
    (problem(size=[1], walls=[[1]]), "board.walls: no square is left"),
    (problem(walls=[[1, 1]], barred=[[1, 1]]), "board.barred[1]: [1, 1] is not a square"),
    (problem(barred=[[1, True]]), "board.barred[1]: expected a list of whole numbers"),
    (problem(graph={"vertices": 2}), 'board.graph: the key "edges" is missing'),
    (problem(graph={"vertices": -1, "edges": []}), "board.graph.vertices: expected a whole number"),
    (problem(graph={"vertices": 2, "edges": [[1]]}), "edges[1]: expected two vertices"),
    (problem(graph={"vertices": 2, "edges": [[0, 1]]}), "edges[1]: [0] is not a vertex"),
    (problem(regions=[]), "board.regions: expected a table"),
    (problem(regions={"rim": []}), 'board.regions: the name "rim" is taken'),
    (problem(regions={"a\n": []}), "board.regions: expected a name of 1 to 80 printable"),
    (problem(regions={"a": [], "b": "a"}), 'board.regions.b: unknown region "a"'),
    (problem(givens={"king": []}), 'board.givens: unknown kind "king"'),
    (problem(givens={"queen": [[1, 1], [1, 1]]}), "board.givens.queen: a square is listed twice"),
    (problem(barred="ligth"), 'board.barred: unknown region "ligth"; did you mean "light"?'),
    (problem(barred={"rows": 1}), 'board.barred: unknown key "rows"; did you mean "row"?'),
    (problem(barred={"any": []}), "board.barred.any: expected a list that is not empty"),
    (problem(barred={"row": "1"}), "board.barred.row: expected a list of whole numbers"),
    (problem(size=[2, 2, 2], barred={"row": 1}), "board.barred: this board has no row"),
    (problem(hex=2, barred="dark"), "board.barred: this board has no dark squares"),
    (problem(graph=PATH, barred="rim"), "board.barred: this board has no rim"),
    (problem(size=[2, 3], barred="diagonals"), "this board has no long diagonals"),
    (problem(pieces=[]), "pieces: expected a list that is not empty"),
    (problem(pieces=["quene"]), 'pieces[1]: unknown piece "quene"; did you mean "queen"?'),
    (problem(pieces=["king", "king"]), 'pieces[2]: the name "king" is taken'),
    (problem(pieces=kinds(["all"])), 'pieces[1]: the name "all" is taken'),
    (problem(pieces=kinds(["each"])), 'pieces[1]: the name "each" is taken'),
    (problem(pieces=kinds(["\x1b[31m"])), "pieces[1].name: expected a name"),
    (problem(pieces=[{"moves": "king"}]), 'pieces[1]: the key "name" is missing'),
    (problem(pieces=kinds("A", blocks=1)), "pieces[1].blocks: expected true or false"),
    (moving([]), "pieces[1]: expected a list that is not empty"),
    (moving({"leap": []}), 'pieces[1]: unknown key "leap"; did you mean "leaps"?'),
    (moving({"directions": "oneway"}), 'unknown value "oneway"; did you mean "one-way"?'),
    (moving({"rides": [[0, 0]]}), "rides[1]: expected a vector of 2 numbers, not all 0"),
    (moving({"leaps": [[1, 2, 3]]}), "leaps[1]: expected a vector of 2 numbers"),
    (moving({"leaps": [[1]]}), "leaps[1]: expected a vector of 2 numbers, not"),
    (problem(graph={"vertices": 3, "edges": [[1, 2, 3]]}), "expected two vertices, found"),
    (problem(rule("dominating", of=3)), "rules[1].of: unknown kind 3"),
    (moving({"leaps": [[1]]}, graph=PATH), "leaps[1]: a graph has no directions"),
    (moving("rook", graph=PATH), "pieces[1]: a graph has no rook"),
    (moving("queen", hex=2), "pieces[1]: this board has no queen; a rook rides"),
    (moving("pawn", size=[2, 2, 2]), "a pawn needs a board of two dimensions"),
    (moving("semi-queen", size=[4]), "a semi-queen needs a board of two dimensions"),
    (problem("nonattacking"), 'unknown rule "nonattacking"; did you mean "non-attacking"?'),
    (problem({"of": "all"}), 'rules[1]: expected a name, or a table with the key "rule"'),
    (problem(rule("non-attacking", in_="rim")), 'rules[1]: unknown key "in"'),
    (problem(rule("non-attacking", among="own")), 'rules[1].among: unknown value "own"'),
    (problem(rule("non-attacking", of="each")), 'rules[1].of: unknown kind "each"'),
    (problem(rule("filled", of=[])), "rules[1].of: expected a list that is not empty"),
    (problem(rule("dominating", of=[[]])), "rules[1].of[1]: expected a list that is not empty"),
    (problem("count"), "rules[1]: give exactly, or one or both of at-least and at-most"),
    (problem(rule("count", exactly=1, at_most=2)), "rules[1]: give exactly, or"),
    (problem(rule("count", at_most=-1)), "at-most: expected a whole number of at least 0"),
    (problem(rule("count", exactly=1, givens=0)), "rules[1].givens: expected true or false"),
    (problem("attacks"), "rules[1]: give exactly, or"),
    (problem("no-three-in-line", shared=True), "rules[1]: this rule needs one piece a square"),
    (problem("no-three-in-line", wrap="torus"), "this board has no lines of any slope"),
    (problem("every-square"), 'rules[1]: the key "is" is missing'),
    (problem(rule("measure", exactly=1)), 'rules[1]: the key "measure" is missing'),
    (
        problem(rule("measure", measure="army", exactly=1), "equal-armies", pieces=AB),
        'rules[1].measure: the measure "army" needs the rule "equal-armies" first',
    ),
    (per("rows"), 'rules[1].per: unknown family "rows"; did you mean "row"?'),
    (per(3), "rules[1].per: unknown family 3"),
    (per("region"), "rules[1].per: this board has no regions"),
    (per("row", size=[2, 2, 2]), "this board has no rows"),
    (per({"coordinate": 3}), "this board has no coordinate 3"),
    (per({"coordinate": 0}), "per.coordinate: expected a whole number of at least 1"),
    (per({"coordinate": 1, "lines": []}), 'per: unknown key "lines"'),
    (per({"lines": []}), "per.lines: expected a list that is not empty"),
    (per("line", graph=PATH), "this board has no lines"),
    (per("any-slope", graph=PATH), "this board has no lines of any slope"),
    (per("diagonal", hex=2), "this board has no diagonals"),
    (per("diagonal", wrap="mobius"), "this board has no lines of one direction"),
    (problem(conditions=["a"]), "conditions: expected a table"),
    (problem(conditions={"": {"holds": "all"}}), "conditions: expected a name"),
    (problem(conditions={"a": {"not": "b"}, "b": "a"}), "is a condition circular?"),
    (everywhere("ful", conditions={"full": {"holds": "all"}}), 'did you mean "full"?'),
    (everywhere({}), "rules[1].is: expected exactly one of holds, in,"),
    (everywhere({"holds": "all", "in": "all"}), "rules[1].is: expected exactly one of"),
    (everywhere({"hold": "all"}), 'rules[1].is: unknown key "hold"; did you mean "holds"?'),
    (everywhere({"holds": "all", "exactly": 2}), 'rules[1].is: unknown key "exactly"'),
    (everywhere({"attacks": "all", "of": "all"}), 'rules[1].is: unknown key "of"'),
    (everywhere({"all": []}), "rules[1].is.all: expected a list that is not empty"),
    (tiled(tile={"tile": []}), "pieces[1].tile: a tile needs at least one cell"),
    (tiled(tile={"tile": "##"}), "pieces[1].tile: expected a list"),
    (tiled(tile={"tile": [[1, 1], [1, 1]]}), "pieces[1].tile: a cell is listed twice"),
    (tiled(tile={"tile": [[1, 1, 1]]}), "tile[1]: expected a cell with the board's 2 coordinates"),
    (tiled(tile={"tile": [[1, 1], [2]]}), "tile[2]: expected as many coordinates as the first"),
    (tiled(tile={"orientations": "onesided"}), 'did you mean "one-sided"?'),
    (tiled(tile={"moves": "king"}), 'pieces[1]: unknown key "moves"'),
    (tiled(tile={"orientations": "fixed"}, wrap="mobius"), "a Möbius strip flips a tile"),
    (tiled(graph=PATH), "pieces[1]: a graph has no tiles"),
    (
        tiled(givens={"D": [[[1, 1], [2, 2]]]}),
        "D[1]: [[1, 1], [2, 2]] is not a place for this tile",
    ),
    (tiled(givens={"D": [[[1, 1], [1, 2]], [[1, 2], [1, 1]]]}), "D: a tile is listed twice"),
    (tiled("non-attacking"), 'one square, and "D" is a tile (the rule "apart" keeps'),
    (tiled(rule("count", per="row", exactly=1)), "rules[1]: say which tiles or moves count"),
    (tiled(rule("count", exactly=1, lying="half")), 'rules[1].lying: unknown value "half"'),
    (tiled("maximal", "maximal"), 'rules: give "maximal" once'),
    (tiled("apart", shared=True), "rules[1]: this rule needs one piece a square"),
    (problem("tiling"), "rules[1]: a tiling needs tiles"),
    (problem("maximal", "dominating"), 'rules[1]: "maximal" goes only with rules that count'),
    (toured("maximal", route={"route": "loop"}), '"maximal" goes only with rules that count'),
    (toured(route={"route": "tour"}), 'pieces[1].route: unknown route "tour"; choose from'),
    (toured(route={"name": "rook"}), "pieces[1]: a route needs a piece that only leaps"),
    (toured(route={"name": "stone"}), "a route needs a piece that only leaps, such as a knight"),
    (toured(route={"name": "pawn"}), "a route has no direction, so each move must go both ways"),
    (toured(route={"ends": [[1, 1], [4, 4]]}), "ends[2]: [4, 4] is not a square of this board"),
    (toured(route={"ends": [[1, 1], [1, 1]]}), "ends: give one end, or two different ends"),
    (toured(route={"ends": [[1, 1], [1, 2], [1, 3]]}), "give one end, or two different"),
    (toured(route={"ends": [[1, 1]], "route": "loop"}), "ends: a loop has no ends"),
    (toured(route={"ends": [[1, 1]]}, barred="rim"), "a route cannot end on a barred square"),
    (toured(givens={"king": [[[1, 1], [3, 3]]]}), "is not a move of this route"),
    (toured("dominating"), 'stand on one square, and "king" is a route'),
    (toured("apart"), "this rule is about tiles and pieces, and not routes"),
    (toured(rule("loop-clues", clues=[{"at": [3, 1], "exactly": 1}])), "is not the top left of"),
    (toured(rule("loop-clues", clues=[]), hex=2), "these clues need a rectangular board"),
    (problem(rule("loop-clues", clues=[])), "rules[1]: only a route has moves to count"),
    (problem("distinct-vectors", wrap="mobius"), "this board has no vectors between its squares"),
    (problem("distinct-distances", pieces=["king"], graph=PATH), "this board has no vectors"),
    (problem(rule("distinct-attackers", among="full")), 'rules[1].among: unknown value "full"'),
    (problem(rule("linear", terms=[], exactly=0)), "terms: expected a list that is not empty"),
    (problem(rule("linear", terms=[{"times": "2"}], exactly=0)), "times: expected a whole number"),
    (problem(rule("linear", terms=[{}], exactly=-1, modulo=3)), "exactly: expected a whole number"),
    (everywhere({"neighbourhood": "shut"}), 'is.neighbourhood: unknown neighbourhood "shut"'),
    (everywhere({"count": {"attacked-by": "all"}, "exactly": 0}), 'the key "minus" is missing'),
    (everywhere({"count": {"holds": "all"}, "minus": {}, "exactly": 0}), 'unknown key "holds"'),
    (moving("hex-king"), "pieces[1]: a hex-king needs a hexagon or a triangle"),
    (problem(graph=PATH | {"labels": ["a", "b", "a"]}), "give each vertex one label of its own"),
    (problem(graph=PATH | {"labels": ["a"]}), "board.graph.labels: give each vertex one label"),
    (problem(graph=PATH | {"labels": [1, 2, [3]]}), "board.graph.labels[3]: expected a name"),
    (problem("independent"), 'unknown rule "independent"; write "non-attacking"'),
    (problem("2-dominating"), 'see the bundled problem "2-domination"'),
    (problem("3-dominating"), 'unknown rule "3-dominating"; choose from'),
    (problem("paired-dominating"), 'unknown rule "paired-dominating"; choose from'),
    (problem("disconnected"), 'unknown rule "disconnected"; choose from'),
    (problem("dominatng"), 'did you mean "dominating"?'),
]

QUESTIONS = [
    (problem(), {"ask": "max", "exactly": 1}, 'question: unknown key "exactly"'),
    (problem(), {"ask": "find", "group": "board"}, 'question: unknown key "group"'),
    (problem(), {"ask": "find", "exactly": "most"}, 'question.exactly: unknown value "most"'),
    (problem(), {"ask": "find", "exactly": -1}, "expected a whole number of at least 0"),
    (problem(), {"ask": "find", "exactly": True}, "question.exactly: expected a whole number"),
    (problem(), {"ask": "count", "sizes": True}, "question.sizes: classes need a group"),
    (problem(), under("board", sizes=1), "question.sizes: expected true or false"),
    (problem(), {"ask": "max", "measure": "colors"}, 'did you mean "colours"?'),
    (problem(), {"ask": "max", "measure": {"measure": "colours", "in": "rim"}}, 'key "in"'),
    (problem(), {"ask": "max", "measure": "squares"}, 'the key "where" is missing'),
    (problem(pieces=AB), {"ask": "max", "measure": "army"}, 'needs the rule "equal-armies"'),
    (
        problem(rule("equal-armies", of=["A", "B"]), pieces=kinds("ABC")),
        {"ask": "max", "measure": "army"},
        'needs the rule "equal-armies"',
    ),
    (problem(pieces=AB, shared=True), {"ask": "max", "measure": READINGS}, "readings need one"),
    (problem(pieces=AB, wrap="torus"), {"ask": "max", "measure": READINGS}, "lines that have ends"),
    (problem(), {"ask": "max", "measure": READINGS}, 'words[1][1]: unknown kind "A"'),
    (problem(), fact("readings", {}, words=[]), "words: expected a list that is not empty"),
    (problem(), fact("readings", {}, words=[[]]), "words[1]: expected a list that is not empty"),
    (problem(), fact("readings", {}, words=[""]), "words[1]: expected a name"),
    (problem(), under(8), "question.group: expected a name"),
    (problem(), under("board+renam"), 'unknown group "renam"; did you mean "rename"?'),
    (problem(), under("shifts"), "question.group: only a wrapped board has shifts"),
    (problem(pieces=["king"], graph=PATH), under("board"), "a graph has no turns or reflections"),
    (problem(size=[2, 2, 2]), under("turns"), '"turns" needs a rectangular board'),
    (problem(pieces=["king"], hex=2), under("mirror"), '"mirror" needs a rectangular board'),
    (problem("dominating", pieces=["pawn"]), under("board"), "change under this group; name one"),
    (problem(rule("filled", of="A"), pieces=AB), under("rename"), "change under this group"),
    (problem(), fact("obey", {}), 'unknown measure "obey"; did you mean "obeys"?'),
    (problem(), fact("obeys"), 'question: the measure "obeys" needs a placement'),
    (problem(), fact("reach", CORNER), 'question: the measure "reach" takes no placement'),
    (problem(), fact("obeys", CORNER, of="all"), 'question.measure: unknown key "of"'),
    (problem(), fact("lines"), 'question.measure: the key "per" is missing'),
    (problem(wrap="torus"), fact("triples", CORNER), "this board has no lines of any slope"),
    (problem(pieces=AB), fact("pieces", {"A": [[1, 1]], "B": [[1, 1]]}), "two pieces share a"),
    (
        problem("equal-armies", pieces=AB),
        fact("army", {"A": [[1, 1]]}),
        "only a placement that obeys the rules has an army",
    ),
]
CASES = [(spec, None, message) for spec, message in PROBLEMS] + QUESTIONS


@pytest.mark.parametrize(("spec", "question", "message"), CASES, ids=[case[2] for case in CASES])
def test_refusal(spec, question, message):
    with pytest.raises(BadInput) as refusal:
        read(spec, question)
    assert message in str(refusal.value)


def test_a_group_must_keep_the_measure_whose_value_is_fixed():
    top = {"measure": "pieces", "in": {"row": 1}}
    question = read(problem(), under("board", measure=top, exactly=1))
    with pytest.raises(BadInput, match="the rules or the measure change under this group"):
        question.with_value(1)
