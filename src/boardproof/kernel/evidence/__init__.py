"""What counts as evidence about a grounded problem, and how each kind is checked.

`kinds` has the types, and `reading` makes them from JSON. A `refutation` shows that there is no
solution. A `search` or a `sweep` counts the solutions, and `combine` joins such counts.
"""
