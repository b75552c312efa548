# Bug: the bounds check lets negative indexes through, so a step off the edge wraps round.
import sys

height, width, *rows = sys.stdin.read().split()
forest = [list(row) for row in rows]


def solve() -> str:
    h, w = int(height), int(width)
    todo = [(y, x, 0) for who in "*S" for y in range(h) for x in range(w) if forest[y][x] == who]
    for y, x, t in todo:
        for ny, nx in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            if not (abs(ny) < h and abs(nx) < w):
                continue
            if forest[ny][nx] == "D" and forest[y][x] == "S":
                return str(t + 1)
            if forest[ny][nx] == ".":
                forest[ny][nx] = forest[y][x]
                todo.append((ny, nx, t + 1))
    return "KAKTUS"


print(solve())
