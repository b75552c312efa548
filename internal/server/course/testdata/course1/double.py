print(2 * int(input()))
# the reference
