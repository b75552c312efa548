# Bug: it looks for the first * with index, which raises when there is no water.
import sys

_, cols, *rows = sys.stdin.read().split()
width = int(cols) + 1
flat = list("X" * width + "X".join(rows) + "X" * (width + 1))
water = [i for i in range(flat.index("*"), len(flat)) if flat[i] == "*"]
steps = dict.fromkeys(water + [flat.index("S")], 0)
order = list(steps)
arrivals: list[int] = []
for here in order:
    for there in here - width, here - 1, here + 1, here + width:
        if flat[there] == ".":
            flat[there], steps[there] = flat[here], steps[here] + 1
            order.append(there)
        elif flat[here] + flat[there] == "SD":
            arrivals.append(steps[here] + 1)
print(min(arrivals, default="KAKTUS"))
