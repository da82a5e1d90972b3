from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable


class Speed(enum.Enum):
    POST = 1
    COURIER = 2


class Full(Exception):
    def __init__(self, limit: int):
        super().__init__("the cart is full")
        self.spare = limit - 1


@dataclass
class Item:
    sku: str
    price: int


class Cart:
    def __init__(self, limit: int = 3):
        self._items = {}
        self.__limit = limit

    def add(self, item: Item) -> None:
        if len(self._items) >= self.__limit:
            raise Full(self.__limit)
        self._items[item.sku] = item

    def each(self, visit: Callable[[str], None]) -> None:
        for sku in self._items:
            visit(sku)

    def shipping(self, speed: Speed, *, insured: bool = False, gift: bool = False) -> int:
        fee = 15 if speed is Speed.COURIER else 4
        return fee + 2 if gift else fee

    @property
    def total(self) -> int:
        return self._rounded(sum(item.price for item in self._items.values()))

    def _rounded(self, amount):
        return amount - 7 if amount > 100 else amount

    def __contains__(self, sku: str):
        return sku in self._items
