count = int(input())
marks = [int(word) for word in input().split()]
b = 0
c = 0
for m in marks:
    if m >= 50:
        c += 1
    else:
        b = max(b, c)
        c = 0
print(b)
