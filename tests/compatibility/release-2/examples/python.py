from boardproof import Count, Max, Problem, load, prove

result = prove(Max(Problem("8x8", "bishop", "non-attacking")), out="most-bishops")
assert (result.status, result.answer) == ("proved", 14)
print(result.statement, result.draw(), sep="\n")

terms = [prove(Count(load("queens", n=n))).answer for n in range(1, 8)]  # a sequence
assert terms == [1, 0, 0, 2, 10, 4, 40]

from boardproof import All, Evaluate, Unique

torus = Problem({"size": [5, 5], "wrap": "torus"}, "queen", "non-attacking")
knight_moves = [(row, 2 * row % 5 + 1) for row in range(1, 6)]
facts = All(Max(torus), Count(torus, exactly="max"), Evaluate(torus, "obeys", knight_moves))
assert prove(facts).answers == [5, 10, True]
assert prove(Unique(torus, exactly=5, group="board+shifts")).answer == "unique"
assert prove(Count(torus, by="pieces")).answer[-1] == [5, 10]

from boardproof import check, export, report

assert [verdict.answer for verdict in check("most-bishops")] == [14]
assert "14" in report("most-bishops", title="Bishops")
((cnf, lrat),) = export(prove(Count(load("queens", n=6))).certificate, "exports")
assert "p cnf" in cnf.read_text() and "p cnf" in torus.export("dimacs")
assert "tikzpicture" in torus.draw("tikz")
