import boardproof

queens = boardproof.Problem("8x8", "queen", "non-attacking")
boardproof.prove(boardproof.Max(queens), out="proofs/queens")
