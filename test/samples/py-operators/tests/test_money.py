import pytest

from shop.money import Money


@pytest.mark.parametrize("text, cents", [("3 USD", 300), ("12 GBP", 1200)])
def test_parse(text, cents):
    assert Money.parse(text).cents == cents
