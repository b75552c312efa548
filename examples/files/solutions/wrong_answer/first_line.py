import sys

if len(sys.argv) != 3:
    sys.exit(2)
with open(sys.argv[1]) as source, open(sys.argv[2], "w") as target:
    target.write(source.readline().upper())  # Wrong: it copies only one line.
