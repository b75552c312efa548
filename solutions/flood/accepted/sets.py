"""Each minute the water's front takes its dry squares, and then the hedgehog's does."""

import sys

Squares = set[tuple[int, int]]


def around(front: Squares) -> Squares:
    return {s for r, c in front for s in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}


def solve(rows: list[str]) -> str:
    def find(what: str) -> Squares:
        return {(r, c) for r, row in enumerate(rows) for c, ch in enumerate(row) if ch == what}

    dry, water, hedgehog, den = map(find, ".*SD")
    minute = 1
    while hedgehog:
        reach = around(hedgehog)
        if reach & den:
            return str(minute)
        water = around(water) & dry
        dry -= water
        hedgehog = reach & dry
        dry -= hedgehog
        minute += 1
    return "KAKTUS"


print(solve(sys.stdin.read().split()[2:]))
