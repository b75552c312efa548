count = int(input())
marks = [int(input()) for _ in range(count)]
print(f"{sum(marks) / count:.2f}")
