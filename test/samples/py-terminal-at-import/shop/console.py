import sys

INTERACTIVE = sys.stdin.isatty()


def shorten(text: str, width: int = 8) -> str:
    if len(text) <= width:
        return text
    return text[: width - 1] + "~"
