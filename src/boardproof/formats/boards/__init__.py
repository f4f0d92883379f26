"""Reading boards as people draw them.

A proof about a misread board is a false proof. So a drawing is read, and the answer says how, or
it is refused with the line, the cause and the option that settles it.

    text ─notations─▶ rows ─captions, grids─▶ a mark for each cell ─diagrams, regions─▶ board
"""
