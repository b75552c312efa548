count = int(input())
marks = [int(word) for word in input().split()]
streaks = [0]
for mark in marks:
    if mark >= 50:
        streaks[-1] += 1
    else:
        streaks.append(0)
print(max(streaks))
