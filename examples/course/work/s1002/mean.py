count = int(input())
marks = [int(word) for word in input().split()]
print(sum(marks) // count)
