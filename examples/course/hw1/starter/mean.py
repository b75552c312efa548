count = int(input())
marks = [int(word) for word in input().split()]

# Print the mean of the marks.
