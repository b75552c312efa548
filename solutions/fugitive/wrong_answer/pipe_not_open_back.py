# Bug: he enters any neighbouring pipe, whether or not it opens towards him.
import sys

U, D, L, R = (-1, 0), (1, 0), (0, -1), (0, 1)
WAYS = [[], [U, D, L, R], [U, D], [L, R], [U, R], [D, R], [D, L], [U, L]]

data = map(int, sys.stdin.read().split())
for tc in range(next(data)):
    n, m, r, c, limit = (next(data) for _ in range(5))
    tunnel = [[next(data) for _ in range(m)] for _ in range(n)]
    seen = {(r, c)}
    fresh = {(r, c)}
    for _ in range(limit - 1):
        near = {(y + dy, x + dx) for y, x in fresh for dy, dx in WAYS[tunnel[y][x]]}
        fresh = {(y, x) for y, x in near - seen if 0 <= y < n and 0 <= x < m and tunnel[y][x]}
        seen |= fresh
    print(f"#{tc + 1} {len(seen)}")
