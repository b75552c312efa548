# Bug: the table of hours is N by N, which is too narrow when M is larger.
import sys
from collections import deque

PIPES = ["", "0123", "02", "13", "01", "12", "23", "03"]
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

read = map(int, sys.stdin.read().split()).__next__
for test in range(1, read() + 1):
    N, M, R, C, L = read(), read(), read(), read(), read()
    board = [[PIPES[read()] for _ in range(M)] for _ in range(N)]
    hours = [[0] * N for _ in range(N)]
    hours[R][C] = 1
    queue = deque([(R, C)])
    count = 1
    while queue:
        r, c = queue.popleft()
        for d in map(int, board[r][c] if hours[r][c] < L else ""):
            y, x = r + STEPS[d][0], c + STEPS[d][1]
            if 0 <= y < N and 0 <= x < M and str(d ^ 2) in board[y][x] and not hours[y][x]:
                hours[y][x] = hours[r][c] + 1
                count += 1
                queue.append((y, x))
    print(f"#{test} {count}")
