"""Orders of the variables that follow the constraints alone, and not the board."""

from heapq import heappop, heappush

Ties = dict[int, list[list[int]]]  # for each variable, the sets of variables that rows join it in


def _spanning(ties: Ties, roots: list[int]) -> dict[int, int]:
    """Each variable's parent in a breadth-first forest, or 0, in the order of visits."""
    parent: dict[int, int] = {}
    seen: set[int] = set()
    for root in roots:
        queue = [] if root in parent else [root]
        parent.setdefault(root, 0)
        for x in queue:
            for tie in ties[x]:
                new = [] if id(tie) in seen else [y for y in tie if y not in parent]
                seen.add(id(tie))
                parent |= dict.fromkeys(new, x)
                queue += new
    return parent


def breadth_first(ties: Ties, roots: list[int]) -> list[int]:
    return list(_spanning(ties, roots))


def depth_first(ties: Ties) -> list[int]:
    """Children before their parent, the largest branch first. On a tree, few parents then wait."""
    parent = _spanning(ties, list(ties))
    size = dict.fromkeys([0, *parent], 1)
    children: dict[int, list[int]] = {x: [] for x in size}
    for x in reversed(parent):
        size[parent[x]] += size[x]
        children[parent[x]].append(x)
    order, stack = [], [0]
    while stack:
        order.append(stack.pop())
        stack += sorted(children[order[-1]], key=lambda x: -size[x])
    return order[:0:-1]


def nearest_to_closing(ties: Ties) -> list[int]:
    """Always go on with the open row that has the fewest variables left."""
    rank = {x: at for at, x in enumerate(ties)}
    left = {id(tie): sorted(tie, key=rank.__getitem__) for own in ties.values() for tie in own}
    heap = [(len(ties) + 1, at, x, 0) for x, at in rank.items()]
    order: dict[int, None] = {}
    while heap:
        size, _, x, key = heappop(heap)
        if x not in order and (not key or size == len(left[key])):
            order[x] = None
            for key in map(id, ties[x]):
                left[key].remove(x)
                if left[key]:
                    heappush(heap, (len(left[key]), len(order), left[key][0], key))
    return list(order)


def least_opening(ties: Ties) -> list[int]:
    """Always go on with the variable that closes the most rows and opens the fewest."""
    left = {id(tie): len(tie) for own in ties.values() for tie in own}
    cost = {x: sum(len(tie) > 1 for tie in own) for x, own in ties.items()}
    heap = [(len(left) + 1, at, x) for at, x in enumerate(ties)]
    since: dict[int, int] = {}
    order: dict[int, None] = {}
    while heap:
        if (x := heappop(heap)[2]) in order:
            continue
        order[x] = None
        for tie in ties[x]:
            left[id(tie)] -= 1
            gain = (left[id(tie)] == len(tie) - 1) + (left[id(tie)] == 1)
            if gain:
                for y in tie:
                    if y not in order:
                        cost[y] -= gain
                        heappush(heap, (cost[y], since.setdefault(y, len(since)), y))
    return list(order)
