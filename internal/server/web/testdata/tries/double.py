# Sends the test's number, and accepts its double.
import sys

number = int(open(sys.argv[1]).read())
print(number, flush=True)
sys.exit(42 if int(input()) == 2 * number else 43)
