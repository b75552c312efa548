count = int(input())
marks = [int(word) for word in input().split()]
print(f"{sum(marks) / count:.2f}")
