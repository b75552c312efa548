from sums import add


def test_small() -> None:
    assert add(1, 2) == 3
