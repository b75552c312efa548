count = int(input())
marks = [int(word) for word in input().split()]
longest = 0
current = 0
for mark in marks:
    current = current + 1 if mark >= 50 else 0
    longest = max(longest, current)
print(longest)
