import sys
from collections import deque

print("Enter the map: ", end="")
_, _, *rows = sys.stdin.read().split()
forest = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row)}

# The water is first in the queue, so it takes a square before the hedgehog can.
queue = deque((p, 0) for kind in "*S" for p in forest if forest[p] == kind)
while queue:
    (r, c), minutes = queue.popleft()
    for p in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if forest.get(p) == "D" and forest[r, c] == "S":
            print(minutes + 1)
            sys.exit()
        if forest.get(p) == ".":
            forest[p] = forest[r, c]
            queue.append((p, minutes + 1))
print("KAKTUS")
