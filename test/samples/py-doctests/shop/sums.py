def mean(values: list[float]) -> float:
    """
    >>> mean([1, 2, 6])
    3.0
    """
    return sum(values) / len(values)


def double(n):
    """
    >>> double(2)
    5
    """
    return n * 2


def pairs(items):
    """
    >>> sorted(pairs([2, 1]))
    [(1, 1), (2, 2)]
    >>> list(pairs((2, 1)))
    [(2, 2), (1, 1)]
    >>> pairs(unknown)
    []
    >>> pairs([1])  # doctest: +SKIP
    []
    """
    return tuple((item, item) for item in items)


def parse(text: str) -> int:
    return int(text) + 1
