#!/usr/bin/env python3
"""Checks standard input against a problem's input format, which is at the end of this file.

Usage: format.py [GROUP] < INPUT

GROUP adds the constraints of a group of tests. The exit code is 42 for a valid input, and 43 for any other.
Integers have 64 bits, and a rule that overflows or has no value refuses the input. A decimal is held
as a whole number of its last place.
"""

from __future__ import annotations

import math
import re
import sys
from typing import Callable, Iterator, Tuple

MIN_INT, MAX_INT = -(2**63), 2**63 - 1
TOKEN = re.compile(r"[^\x00- ]*")
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
DECIMAL = re.compile(r"(-?(?:0|[1-9][0-9]{0,18}))(?:\.([0-9]+))?")


class Invalid(Exception):
    """A rule that the input breaks."""


def require(holds: bool, rule: str) -> None:
    if not holds:
        raise Invalid(rule)


# Arithmetic


def fit(n: int) -> int:
    require(MIN_INT <= n <= MAX_INT, "a rule overflows 64 bits")
    return n


def finite(x: float) -> float:
    require(math.isfinite(x), "a rule overflows")
    return x


def divide(a: int, b: int) -> int:
    """Rounds toward zero."""
    return fit(abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1))


def remainder(a: int, b: int) -> int:
    return abs(a) % abs(b) * (-1 if a < 0 else 1)


def power(base: int, exponent: int) -> int:
    require(exponent >= 0, "a rule raises a whole number to a negative power")
    require(abs(base) <= 1 or exponent < 64, "a rule overflows 64 bits")
    return fit(base**exponent)


def decimal_power(base: float, exponent: float) -> float:
    """Takes whole powers by repeated squaring, which fixes how they round."""
    if abs(exponent) == 0.5:
        return math.sqrt(base) if exponent > 0 else 1 / math.sqrt(base)
    if base == 0 or not exponent.is_integer() or abs(exponent) >= 2**63:
        return math.pow(base, exponent)
    result, shift = 1.0, 0
    square, square_shift = math.frexp(base)
    for bit in reversed(format(int(abs(exponent)), "b")):
        if bit == "1":
            result, shift = result * square, shift + square_shift
        square, extra = math.frexp(square * square)
        square_shift = 2 * square_shift + extra
    if exponent < 0:
        result, shift = 1 / result, -shift
    return math.ldexp(result, max(-9999, min(shift, 9999)))


def span(lo: int, hi: int, extra: int) -> int:
    return fit(fit(hi - lo) + extra)


def is_prime(n: int) -> bool:
    """The test of Miller and Rabin, with bases that make it exact for 64 bits."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(pow(b, odd, n) == 1 or any(pow(b, odd << i, n) == n - 1 for i in range(twos)) for b in bases)


# What a value may be


class Integers:
    def __init__(self, lo: int, hi: int) -> None:
        self.lo, self.hi = lo, hi

    def parse(self, token: str) -> int | None:
        if not INTEGER.fullmatch(token):
            return None
        number = int(token)
        return number if self.lo <= number <= self.hi else None

    def __str__(self) -> str:
        return f"a whole number in {self.lo}..{self.hi}"


class Decimals:
    def __init__(self, lo: float, hi: float, min_places: int, max_places: int) -> None:
        self.stated = lo, hi
        self.min_places, self.max_places = min_places, max_places
        self.lo, self.hi = self.cell(lo, math.ceil), self.cell(hi, math.floor)

    def cell(self, bound: float, inward: Callable[[float], int]) -> int:
        if isinstance(bound, int):
            return fit(bound * 10**self.max_places)
        scaled = bound * float(10**self.max_places)
        require(abs(scaled) < 2.0**63, "a bound overflows 64 bits")
        near = math.trunc(scaled) + math.trunc(2 * math.modf(scaled)[0])
        # A bound such as 0.07 is not exact in binary, so ignore a tiny error.
        return near if abs(near - scaled) <= 1e-15 * abs(scaled) else inward(scaled)

    def parse(self, token: str) -> int | None:
        match = DECIMAL.fullmatch(token)
        if not match or token == "-0":
            return None
        whole, fraction = match.groups("")
        if not self.min_places <= len(fraction) <= self.max_places:
            return None
        cell = int(whole + fraction.ljust(self.max_places, "0"))
        return cell if self.lo <= cell <= self.hi else None

    def __str__(self) -> str:
        return f"in {self.stated[0]}..{self.stated[1]} with {self.min_places} to {self.max_places} decimal places"


class Words:
    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = words

    def parse(self, token: str) -> str | None:
        return token if token in self.words else None

    def __str__(self) -> str:
        return "one of " + ", ".join(self.words)[:200]


class Chars:
    def __init__(self, chars: str) -> None:
        self.chars = chars
        self.run = re.compile("[" + re.escape(chars) + "]*")


class Extent:
    """How many there may be. A list that ends within its line stops before a word, or leaves some values."""

    def __init__(self, least: int, most: int, before: tuple[str, ...] = (), leave: int | None = None) -> None:
        self.least, self.most, self.before, self.leave = max(least, 0), most, before, leave
        self.ends_in_line = bool(before) or leave is not None
        if most < self.least:
            raise Invalid(f"a number of things is {least} to {most} here")

    def __str__(self) -> str:
        return str(self.most) if self.least == self.most else f"{self.least} to {self.most}"


# Lists, grids and graphs


class Cells(list):
    """The values of a list, or of a grid row by row."""

    cols = 0

    def at(self, index: int, col: int | None = None) -> int | str:
        if col is not None:
            require(0 <= col < self.cols, "a rule's index is out of range")
            index = index * self.cols + col
        require(0 <= index < len(self), "a rule's index is out of range")
        return self[index]

    def min(self) -> int:
        return min(self)

    def max(self) -> int:
        return max(self)

    def sum(self) -> int:
        total = 0
        for cell in self:
            total = fit(total + cell)
        return total


def indexes(*lists: Cells) -> range:
    return range(max(map(len, lists), default=0))


def check_sorted(name: str, cells: Cells, descending: bool = False) -> None:
    require(cells == sorted(cells, reverse=descending), f"{name} must be sorted")


def check_distinct(name: str, cells: Cells) -> None:
    require(len(set(cells)) == len(cells), f"{name} must have distinct values")


def check_count(name: str, cells: Cells, cell: int | str, least: int, most: int) -> None:
    count = cells.count(cell)
    require(least <= count <= most, f"{name} must have {least} to {most} of {cell}, but has {count}")


class DisjointSets:
    def __init__(self) -> None:
        self.parent: dict[int, int] = {}

    def find(self, x: int) -> int:
        parent = self.parent
        while x in parent:
            parent[x] = parent.get(parent[x], parent[x])
            x = parent[x]
        return x

    def join(self, a: int, b: int) -> bool:
        """Returns whether a and b were apart."""
        a, b = self.find(a), self.find(b)
        if a != b:
            self.parent[a] = b
        return a != b


def check_parents(
    name: str, cells: Cells, first: int, root: int | None, first_is_root: bool = False, ordered: bool = False
) -> None:
    parents = [None, *cells] if root is None else cells
    if not parents:
        return
    require(parents.count(root) == 1, f"{name} must have one root")
    require(parents[0] == root or not first_is_root, f"{name} must have node {first} as its root")
    groups = DisjointSets()
    for node, parent in enumerate(parents, first):
        if parent != root:
            require(parent >= first, f"{name} must hold nodes")
            require(parent < node or not ordered, f"{name} must give each node a lower parent")
            require(groups.join(node, parent), f"{name} must be a tree")


class Graph:
    def __init__(self, nodes: int, first: int, **rules: bool) -> None:
        self.nodes, self.first, self.rules = nodes, first, set(rules)
        self.edges: list[tuple[int, int]] = []

    def neighbours(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for u, v in self.edges:
            found.setdefault(u, []).append(v)
            if "directed" not in self.rules:
                found.setdefault(v, []).append(u)
        return found

    def check(self) -> None:
        rules, edges = self.rules, self.edges
        groups = DisjointSets()
        joins = sum(groups.join(u, v) for u, v in edges)
        require("loops" in rules or all(u != v for u, v in edges), "an edge must join two different nodes")
        require("ordered" not in rules or all(u <= v for u, v in edges), "an edge must give its lower node first")
        require("connected" not in rules or self.nodes - joins <= 1, "the graph must be connected")
        if "rooted" in rules:
            entered = {v for _, v in edges} - {self.first}
            require(len(entered) == len(edges), "edges must lead away from the root")
        if "multi" not in rules:
            keys = {(u, v) if "directed" in rules or u < v else (v, u) for u, v in edges}
            require(len(keys) == len(edges), "edges must be distinct")
        if "acyclic" in rules:
            require(self.has_order() if "directed" in rules else joins == len(edges), "there must be no cycle")

    def has_order(self) -> bool:
        """Returns whether the nodes can be sorted so that each edge leads forward."""
        neighbours = self.neighbours()
        entering = dict.fromkeys(neighbours, 0)
        for _, v in self.edges:
            entering[v] = entering.get(v, 0) + 1
        free = [node for node, count in entering.items() if count == 0]
        for node in free:
            for other in neighbours.get(node, ()):
                entering[other] -= 1
                if entering[other] == 0:
                    free.append(other)
        return len(free) == len(entering)

    def reaches(self, start: int, goal: int) -> bool:
        neighbours = self.neighbours()
        seen, queue = {start}, [start]
        for node in queue:
            for other in neighbours.get(node, ()):
                if other not in seen:
                    seen.add(other)
                    queue.append(other)
        return goal in seen


# Polygons

Point = Tuple[int, int]
Segment = Tuple[Point, Point]  # with the lesser point first


def turn(a: Point, b: Point, c: Point) -> int:
    """Returns 1 if c lies to the left of the line from a to b, -1 if to the right, and 0 if on it."""
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def meet(s: Segment, t: Segment) -> bool:
    sides = turn(*s, t[0]), turn(*s, t[1])
    if sides == (0, 0):
        return s[0] <= t[1] and t[0] <= s[1]
    return sides[0] != sides[1] and turn(*t, s[0]) != turn(*t, s[1])


def is_below(s: Segment, t: Segment) -> bool:
    """Compares two segments where the later of them starts."""
    if s[0] > t[0]:
        return not is_below(t, s)
    return (turn(*s, t[0]) or turn(*s, t[1])) > 0


def has_crossing(points: list[Point]) -> bool:
    """Looks for edges that meet and are not neighbours, by the sweep of Shamos and Hoey. Edge i follows point i."""
    n = len(points)
    edges = [(min(p, q), max(p, q)) for p, q in zip(points, points[1:] + points[:1])]
    crossed: list[int] = []  # the edges on the sweep line, from the bottom up

    def place(edge: int) -> int:
        lo, hi = 0, len(crossed)
        while lo < hi:
            middle = (lo + hi) // 2
            if crossed[middle] != edge and is_below(edges[crossed[middle]], edges[edge]):
                lo = middle + 1
            else:
                hi = middle
        return lo

    def meets_next(at: int) -> bool:
        if not 0 <= at < len(crossed) - 1:
            return False
        i, j = crossed[at], crossed[at + 1]
        return (i - j) % n not in (1, n - 1) and meet(edges[i], edges[j])

    for i in sorted(range(n), key=points.__getitem__):
        pair = (i - 1) % n, i
        for edge in pair:
            if edges[edge][1] == points[i]:
                at = place(edge)
                # Only edges that meet can be out of order.
                if at == len(crossed) or crossed.pop(at) != edge or meets_next(at - 1):
                    return True
        for edge in pair:
            if edges[edge][0] == points[i]:
                at = place(edge)
                crossed.insert(at, edge)
                if meets_next(at - 1) or meets_next(at):
                    return True
    return False


def check_polygon(name: str, cells: Cells, orientation: int, convex: bool = False, collinear: bool = False) -> None:
    """orientation is 1 for counterclockwise, -1 for clockwise and 0 for either."""
    points = list(zip(cells[::2], cells[1::2]))
    require(len(set(points)) == len(points) >= 3, f"{name} must have at least 3 points, all distinct")
    require(all(abs(cell) <= 10**18 for cell in cells), f"{name} must have coordinates in -10^18..10^18")
    corners = list(zip(points[-1:] + points, points, points[1:] + points[:1]))
    turns = [turn(*corner) for corner in corners]
    folds = any(side == 0 and (a < b) != (b < c) for side, (a, b, c) in zip(turns, corners))
    require(not folds and not has_crossing(points), f"{name} must be simple")
    actual = turns[points.index(min(points))]
    require(collinear or 0 not in turns, f"{name} must turn at every point")
    require(not convex or -actual not in turns, f"{name} must be convex")
    require(actual != -orientation, f"{name} must go round the other way")


# Reading


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.mid_line = False  # whether the next value needs a space before it
        self.passes_read = 0  # of the repeat that ended last

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def expected(self, what: str) -> Invalid:
        found = self.text[self.at : self.at + 24]
        return Invalid(f"expected {what}, but found {ascii(found) if found else 'the end of the input'}")

    def separate(self, name: str) -> None:
        if self.mid_line:
            if self.peek() != " ":
                raise self.expected(f"a space and then {name}")
            self.at += 1
        self.mid_line = True

    def end_line(self) -> None:
        if self.peek() != "\n":
            raise self.expected("the end of the line")
        self.at += 1
        self.mid_line = False

    def value(self, name: str, domain: Integers | Decimals | Words) -> int | str:
        self.separate(name)
        token = TOKEN.match(self.text, self.at).group()
        cell = domain.parse(token)
        if cell is None:
            raise self.expected(f"{name} ({domain})")
        self.at += len(token)
        return cell

    def list_continues(self, count: Extent) -> bool:
        text, at, next_char = self.text, self.at, self.peek()
        if next_char in ("", "\n") or self.mid_line and next_char != " ":
            return False
        if count.leave is None:
            return TOKEN.match(text, at + (next_char == " ")).group() not in count.before
        for _ in range(count.leave):
            at = text.find(" ", at + 1)
            if at < 0:
                return False
        return text.find("\n", self.at, at) < 0

    def row(self, name: str, domain: Integers | Decimals | Words | Chars, count: Extent) -> list:
        if isinstance(domain, Chars):
            self.separate(name)
            run = domain.run.match(self.text, self.at, min(self.at + count.most, len(self.text))).group()
            self.at += len(run)
            if len(run) < count.least or self.peek() > " ":
                raise Invalid(f"{name} must have {count} of the characters {domain.chars!r}")
            return list(run)
        cells: list = []
        while len(cells) < count.most:
            if count.ends_in_line:
                if not self.list_continues(count):
                    break
            elif len(cells) >= count.least and (self.peek() in ("", "\n") or self.mid_line and self.peek() != " "):
                break
            cells.append(self.value(name, domain))
        if len(cells) < count.least:
            raise Invalid(f"{name} must have {count} values, but has {len(cells)}")
        return cells

    def table(
        self, name: str, domain: Integers | Decimals | Words | Chars, cols: Extent, rows: Extent | None = None
    ) -> Cells:
        cells = Cells()
        cells.cols = cols.least
        for _ in range(rows.least if rows else 1):
            row = self.row(name, domain, cols)
            cells += row
            cells.cols = len(row)
            if rows:
                self.end_line()
        return cells

    def repeat(self, count: Extent, sentinel: str = "", to_eof: bool = False, distinct: bool = False) -> Iterator[int]:
        """Yields the index of each pass, which the caller reads."""

        def at_end() -> bool:
            if to_eof:
                return self.at == len(self.text)
            if sentinel:
                return self.text.startswith(sentinel, self.at)
            return passes == count.most or count.ends_in_line and not self.list_continues(count)

        seen: set[str] = set()
        passes = 0
        while not at_end():
            if passes == count.most or sentinel and not self.peek():
                raise self.expected(f"the line {sentinel!r}" if sentinel else "the end of the input")
            start = self.at + (self.mid_line and self.peek() == " ")
            yield passes
            passes += 1
            if distinct:
                seen.add(self.text[start : self.at])
                require(len(seen) == passes, "the items must be distinct")
        if passes < count.least:
            raise Invalid(f"expected {count} items, but found {passes}")
        self.passes_read = passes
        if sentinel:
            self.at += len(sentinel) - 1
            self.end_line()

    def edges(self, graph: Graph, count: Extent) -> Iterator[int]:
        """Reads the ends of each edge, and yields its index. The caller reads the rest of the line."""
        node = Integers(graph.first, max(graph.nodes, 0) - 1 + graph.first)
        for index in range(count.least):
            graph.edges.append((self.value("a node", node), self.value("a node", node)))
            yield index
        graph.check()


def violation(read: Callable[[Reader], None], data: bytes) -> str | None:
    reader = Reader(data.decode("latin-1"))
    try:
        read(reader)
        if reader.peek():
            raise reader.expected("the end of the input")
        return None
    except Invalid as error:
        rule = str(error)
    except (ArithmeticError, ValueError) as error:
        rule = f"a rule has no value: {error}"
    line = reader.text.count("\n", 0, max(reader.at - 1, 0)) + 1
    return f"near line {line}: {rule}"


def main(formats: dict[str, Callable[[Reader], None]]) -> int:
    group = " ".join(sys.argv[1:])
    if group not in formats:
        print(f"unknown group {group!r}: the groups are {sorted(formats)}", file=sys.stderr)
        return 1
    broken = violation(formats[group], sys.stdin.buffer.read())
    if broken:
        print(broken, file=sys.stderr)
    return 43 if broken else 42
