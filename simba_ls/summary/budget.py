"""How long a summary may be."""

from typing import NamedTuple


def count_words(text: str) -> int:
    return len(text.split())


class Budget(NamedTuple):
    """A ceiling, in words or in sentences."""

    amount: int
    in_sentences: bool = False

    def cost(self, text: str) -> int:
        return 1 if self.in_sentences else count_words(text)
