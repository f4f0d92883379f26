"""The rest of Dudeney's chessboard chapter.

Any evidence will do. A claim asks for LRAT where that is small and much quicker, either to find or
for `make check` to confirm in plain Python.
"""

from boardproof import All, Claim, Count, Max, Min, load, run_claims

GUARDED = 'Dudeney, "The Guarded Chessboard"'
UNATTACKED, KNIGHT_GUARDS = load("unattacked-squares", n=8), load("knights-guarded", n=8)


def guards(*rules, n=8, k=5):
    return Count(load("guarding-queens", n=n, k=k).with_rules(*rules))


def most_knights(n):
    return Count(load("peaceful-knights", n=n), exactly="max", group="board")


CLAIMS = [
    Claim("rooks.count", Count(load("rooks")), 40320, source="Dudeney 295"),
    Claim("rooks.classes", Count(load("rooks"), group="board"), 5282, source="Dudeney 295"),
    Claim("rooks.lions", Count(load("rooks", n=4), group="board"), 7, source="Dudeney 296"),
    Claim(
        "crowded.knights",
        Max(load("crowded-chessboard")),
        21,
        source="Dudeney 306",
        evidence="lrat",
    ),
    Claim("stamps.max", Max(load("stamp-card")), 50, source="Dudeney 308", evidence="lrat"),
    Claim("sheep.classes", guards(n=4, k=3), 47, source="Dudeney 310"),
    Claim("dogs.count", Count(load("five-dogs")), 20, source="Dudeney 311", evidence="lrat"),
    Claim("guards.wallis", Count(load("queens-and-knight")), 1, source="Dudeney 313"),
    Claim("guards.planck", Count(load("queens-and-rooks")), 1, source="Dudeney 313"),
    Claim("amazons.puzzle", Count(load("eight-amazons")), 1, source="Dudeney 316"),
    Claim("amazons.max", Max(UNATTACKED), 11, source="Dudeney 316"),
    Claim("amazons.classes", Count(UNATTACKED, exactly=11, group="board"), 7, source="Dudeney 316"),
    Claim("pawns.classes", Count(load("sixteen-pawns")), 1, source="Dudeney 317"),
    Claim("knights.guards", Min(KNIGHT_GUARDS), 14, source="Dudeney 319"),
    Claim(
        "knights.guard-classes",
        Count(KNIGHT_GUARDS, exactly=14, group="board"),
        3,
        source="Dudeney 319",
    ),
    Claim("window.max", Max(load("abbots-window")), 52, source="Dudeney 292"),
    Claim("joined.count", Count(load("four-stamps")), 65, source="Dudeney 285"),
    Claim("guarded.independent", guards("non-attacking"), 91, source=GUARDED),
    Claim("guarded.protected", guards("total-dominating"), 56, source=GUARDED),
    Claim("guarded.all", guards(), 638, source=GUARDED),
    Claim(
        "guarded.five",
        All(
            guards("total-dominating", n=5, k=3),
            guards(n=5, k=3),
            guards("non-attacking", n=5, k=3),
            report=1,
        ),
        [15, 37, 2],
        source=GUARDED,
        refutes=37,
        note="The 37 are all the classes of 3 queens on 5×5, his 2 unprotected ones among them.",
    ),
    Claim(
        "knights.one-way",
        All(most_knights(3), most_knights(4), report="all"),
        [2, 3],
        source='Dudeney, "Non-attacking Chessboard Arrangements"',
        refutes=[1, 1],
        note="The most knights stand in 2 classes on 3×3 and in 3 on 4×4, not always in one.",
    ),
    Claim(
        "knights.pairs",
        Count(load("peaceful-knights"), exactly=2),
        1848,
        source='Dudeney, "The Two Pieces Problem"',
        refutes=1856,
        note="The formula (n⁴−9n²+24n)/2 of the Project Gutenberg text lacks −16 in its brackets.",
    ),
]

if __name__ == "__main__":
    raise SystemExit(run_claims(CLAIMS))
