"""How long a summary may be."""

from typing import NamedTuple

_SENTENCE_WORDS = 22


def count_words(text: str) -> int:
    return len(text.split())


class Budget(NamedTuple):
    """A ceiling, in words or in sentences."""

    amount: int
    in_sentences: bool = False

    @property
    def words(self) -> int:
        """About how many words it comes to."""
        return self.amount * (_SENTENCE_WORDS if self.in_sentences else 1)

    def cost(self, text: str) -> int:
        return 1 if self.in_sentences else count_words(text)
