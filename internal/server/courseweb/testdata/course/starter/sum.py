# Read two numbers, and print their sum.
