"""A number with its noun, in English. The caller gives an irregular plural, so no library is needed."""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
