def read() -> list[str]:
    rows, _ = map(int, input().split())
    return [input() for _ in range(rows)]


def find(forest: list[str], what: str) -> tuple[int, int]:
    return next((r, row.index(what)) for r, row in enumerate(forest) if what in row)
