# Accepts any number, and gives one below 3 back as the input of another pass.
import sys

number = int(input())
if number < 3:
    with open(sys.argv[3] + "/nextpass.in", "w") as file:
        print(number, file=file)
sys.exit(42)
