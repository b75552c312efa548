n = int(input("How many marks? "))
total = 0
for _ in range(n):
    total += int(input("Mark: "))
print("The mean is", total // n)  # Wrong: // drops the fraction.
