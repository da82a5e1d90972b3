def grade(score: int) -> str:
    if not 0 <= score <= 100:
        raise ValueError('a score is from 0 to 100')
    if score >= 90:
        return 'A'
    return 'B' if score >= 60 else 'F'


def share(part: float, whole: float):
    if whole == 0:
        return None
    return part / whole / 3
