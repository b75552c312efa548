from forest import find, read

forest = read()
(r1, c1), (r2, c2) = find(forest, "S"), find(forest, "D")
print(abs(r1 - r2) + abs(c1 - c2))
