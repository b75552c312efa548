import sys
from pathlib import Path

if len(sys.argv) != 3:
    print("usage: upper FROM TO", file=sys.stderr)
    sys.exit(2)
Path(sys.argv[2]).write_bytes(Path(sys.argv[1]).read_bytes().upper())
