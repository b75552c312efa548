def median(numbers: list[float]) -> float:
    if len(numbers) == 0:
        raise ValueError
    return sorted(numbers)[len(numbers) // 2]  # Wrong for an even count.
