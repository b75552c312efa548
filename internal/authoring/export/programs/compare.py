#!/usr/bin/env python3
"""Compares an output with the answer in ways that the default validator cannot.

Usage: compare.py INPUT ANSWER FEEDBACK_DIR KIND IGNORE_CASE ABSOLUTE RELATIVE < OUTPUT

KIND is tokens, lines, exact, diff or floats. With floats, an answer that is
written as an integer is a count, and no tolerance reaches as far as the next integer.
"""

from __future__ import annotations

import math
import os
import re
import sys
from fractions import Fraction

INTEGER = re.compile(rb"[+-]?[0-9]+")
NUMBER = re.compile(rb"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
LONGEST_NUMBER = 4096


def fold_letter(letter: str) -> str:
    return next(form for form in (letter.casefold(), letter.lower(), letter) if len(form) == 1)


def fold(data: bytes) -> bytes:
    text = data.decode("utf-8", "surrogateescape")
    return text.translate({ord(c): fold_letter(c) for c in set(text)}).encode("utf-8", "surrogateescape")


def split(data: bytes, kind: str) -> list[bytes]:
    if kind == "diff":
        return data.split(b"\n")
    if kind == "exact":
        return (data[:-1] if data.endswith(b"\n") else data).split(b"\n")
    if kind == "lines":
        return [line.rstrip() for line in data.rstrip().split(b"\n")]
    return data.split()


def exactly(token: bytes) -> Fraction:
    return Fraction(token.decode()) if float(token) else Fraction(0)


def is_close(want: bytes, got: bytes, absolute: str, relative: str) -> bool:
    if any(len(token) > LONGEST_NUMBER or not NUMBER.fullmatch(token) for token in (want, got)):
        return False
    is_count = INTEGER.fullmatch(want) is not None
    if is_count and INTEGER.fullmatch(got):
        return int(want) == int(got)
    a, b = float(want), float(got)
    if math.isinf(a) or math.isinf(b):
        return False
    tolerance = max(float(absolute), float(relative) * abs(a))
    if not is_count and abs(abs(a - b) - tolerance) > 1e-14 * max(abs(a), abs(b), tolerance) + 1e-300:
        return abs(a - b) < tolerance
    gap = abs(exactly(want) - exactly(got))
    return (gap < 1 or not is_count) and gap <= max(Fraction(absolute), Fraction(relative) * abs(exactly(want)))


def difference(answer: bytes, output: bytes, flags: list[str]) -> str | None:
    kind, ignore_case, absolute, relative = flags[:4]
    if ignore_case == "true":
        answer, output = fold(answer), fold(output)
    wanted, given = split(answer, kind), split(output, kind)
    unit = "line" if kind in ("diff", "exact", "lines") else "token"
    for place, (want, got) in enumerate(zip(wanted, given), 1):
        if want != got and not (kind == "floats" and is_close(want, got, absolute, relative)):
            return f"{unit} {place}: expected {want[:80]!r}, got {got[:80]!r}"
    if len(wanted) != len(given):
        return f"expected {len(wanted)} {unit}s, got {len(given)}"
    return None


def main() -> int:
    with open(sys.argv[2], "rb") as answer:
        message = difference(answer.read(), sys.stdin.buffer.read(), sys.argv[4:])
    if message is None:
        return 42
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as feedback:
        print(message, file=feedback)
    return 43


sys.exit(main())
