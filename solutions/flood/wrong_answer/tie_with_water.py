# Bug: the hedgehog may enter a square in the minute that it floods.
import sys
from collections import deque

grid = sys.stdin.read().split()[2:]
cells = {complex(x, y): ch for y, row in enumerate(grid) for x, ch in enumerate(row)}


def bfs(start: str, allowed: str, flood: dict[complex, int]) -> dict[complex, int]:
    dist = {p: 0 for p in cells if cells[p] == start}
    queue = deque(dist)
    while queue:
        p = queue.popleft()
        for q in (p + 1, p - 1, p + 1j, p - 1j):
            if cells.get(q, "X") in allowed and q not in dist and dist[p] + 1 <= flood.get(q, 9999):
                dist[q] = dist[p] + 1
                queue.append(q)
    return dist


walk = bfs("S", ".D", bfs("*", ".S", {}))
print(next((t for p, t in walk.items() if cells[p] == "D"), "KAKTUS"))
