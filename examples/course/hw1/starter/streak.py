count = int(input())
marks = [int(word) for word in input().split()]

# Print the largest number of passes in a row.
