import pytest

from stats import median


def test_odd_count() -> None:
    assert median([9, 1, 5]) == 5


def test_even_count() -> None:
    assert median([4, 1, 3, 2]) == 2.5


def test_empty_list() -> None:
    with pytest.raises(ValueError):
        median([])
