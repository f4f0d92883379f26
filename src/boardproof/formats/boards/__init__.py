"""Reading boards as people draw them.

A proof about a misread board is a false proof. So a drawing is read, and the answer says how, or
it is refused with the line, the cause and the option that settles it.

A drawing goes through these steps, which `grids.read_grid` lists:

1. `notations` chooses its format, and `sketches`, `tables` or `arrays` cuts its lines into marks.
2. `captions` and `labels` take away what cannot be squares.
3. `frames` or `shapes` places the marks, and asks for the size if two boards are likely.
4. `diagrams` or `regions` gives each mark its meaning, by `legends`.
"""
