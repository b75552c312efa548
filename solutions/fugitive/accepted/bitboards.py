"""The whole grid is one integer with a bit for each square, so an hour is four shifts."""

import sys
from itertools import islice


def squares(grid: str, pipes: str) -> int:
    """The bits of the squares that hold one of these pipes."""
    table = {ord(p): "1" if p in pipes else "0" for p in "01234567"}
    return int(grid.translate(table)[::-1], 2)


tokens = iter(sys.stdin.read().split())
for case in range(1, int(next(tokens)) + 1):
    rows, cols, row, col, hours = map(int, islice(tokens, 5))
    # An empty column after each row keeps a shift from reaching the next one.
    width = cols + 1
    sewer = "".join("".join(islice(tokens, cols)) + "0" for _ in range(rows))
    rightward = squares(sewer, "1345") & squares(sewer, "1367") >> 1
    downward = squares(sewer, "1256") & squares(sewer, "1247") >> width
    at = 1 << (row * width + col)
    for _ in range(hours - 1):
        at |= (at & rightward) << 1 | at >> 1 & rightward | (at & downward) << width | at >> width & downward
    print(f"#{case} {bin(at).count('1')}")
