def top_k(numbers: list[int], k: int) -> list[int]:
    rest = list(numbers)
    return [rest.pop(rest.index(max(rest))) for _ in range(k)]
