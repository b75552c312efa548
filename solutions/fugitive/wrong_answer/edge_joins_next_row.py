# Bug: the grid is one flat list with no check on columns, so a row's end joins the next row.
import sys

words = sys.stdin.read().split()
at = 1
for case in range(1, int(words[0]) + 1):
    rows, cols, row, col, hours = map(int, words[at : at + 5])
    flat = words[at + 5 : at + 5 + rows * cols]
    at += 5 + rows * cols
    joints = [(-cols, "1247", "1256"), (cols, "1256", "1247"), (-1, "1367", "1345"), (1, "1345", "1367")]
    order = [row * cols + col]
    hour = {order[0]: 1}
    for p in order:
        for step, mine, theirs in joints:
            q = p + step
            if hour[p] < hours and 0 <= q < len(flat) and q not in hour and flat[p] in mine and flat[q] in theirs:
                hour[q] = hour[p] + 1
                order.append(q)
    print(f"#{case} {len(order)}")
