from sums import add


def test_secret_twos() -> None:
    assert add(2, 2) == 4


def test_secret_large() -> None:
    assert add(7310001, 1) == 7310002
