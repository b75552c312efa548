count = int(input())
marks = [int(word) for word in input().split()]
total = 0
for mark in marks:
    total += mark
print(total / count)
