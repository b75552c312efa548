rows, columns = map(int, input().split()
forest = [input() for _ in range(rows)]
print("KAKTUS")
