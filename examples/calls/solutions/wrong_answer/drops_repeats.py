def top_k(numbers: list[int], k: int) -> list[int]:
    rest = set(numbers)  # Wrong: a set holds each number once.
    largest: list[int] = []
    while rest and len(largest) < k:
        largest.append(max(rest))
        rest.remove(largest[-1])
    return largest
