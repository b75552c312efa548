#!/usr/bin/env python3
"""Accepts an input whose lines each end in one LF, and binary data.

It knows nothing of the problem: replace it with a check of the input's format.
"""

import sys

data: bytes = sys.stdin.buffer.read()
is_tidy: bool = b"\r" not in data and data[-1:] in (b"", b"\n")
sys.exit(42 if is_tidy or b"\0" in data else 43)
