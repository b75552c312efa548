def top_k(marks: list[int], k: int) -> list[int]:
    raise NotImplementedError
