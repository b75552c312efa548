def top_k(marks: list[int], k: int) -> list[int]:
    """Return the k highest marks, highest first."""
    rest = list(marks)
    return [rest.pop(rest.index(max(rest))) for _ in range(k)]
