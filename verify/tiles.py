"""Three classics of tiling and touring: the pentominoes, the mutilated board and the 6×6 tours."""

from boardproof import Claim, Count, Find, load, run_claims

CLAIMS = [
    Claim(
        "tiles.pentominoes",
        Count(load("pentominoes", m=6), group="board"),
        2339,
        source="Haselgrove and Haselgrove 1960",
    ),
    Claim("tiles.mutilated", Find(load("mutilated-board", n=8)), False, source="Black 1946"),
    Claim("tours.6x6", Count(load("knights-tours", n=6)), 9862, source="OEIS A001230"),
]

if __name__ == "__main__":
    raise SystemExit(run_claims(CLAIMS))
