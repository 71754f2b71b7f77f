"""Which of a topic's sentences say best what it is."""

import numpy as np

from simba_ls.model import BlockKind, Sentence, WordKind
from simba_ls.topics.clustering import commonest_keywords
from simba_ls.topics.collection import Collection
from simba_ls.topics.grammar import get_grammar
from simba_ls.topics.keywords import Keyword
from simba_ls.topics.tokens import Floats, Groups, Integers

_READ_CLOSELY = 300
_BEST_LENGTH = 20
_NEAR_HEADING = 3  # sentences


class Clusters:
    """SIMBA's keyword clusters. A sentence whose keywords tie is in each of theirs."""

    def __init__(self, collection: Collection, keywords: list[Keyword]) -> None:
        self._collection, self._keywords = collection, keywords
        tokens = collection.tokens
        self._rows, numbers, _ = commonest_keywords(
            tokens.sentence[np.concatenate([keyword.starts for keyword in keywords])],
            np.repeat(np.arange(len(keywords)), [len(keyword.starts) for keyword in keywords]),
        )
        self._members = Groups(numbers, len(keywords))

    def sentences(self, number: int) -> list[Sentence]:
        """A keyword's cluster, the most typical first; then the other sentences that have it."""
        collection, keyword = self._collection, self._keywords[number]
        tokens = collection.tokens
        rows, firsts = np.unique(tokens.sentence[keyword.starts], return_index=True)
        positions = keyword.starts[firsts] - tokens.starts[rows]
        merits = self._promise(rows, positions)
        length = int(collection.candidates.lengths[keyword.candidate])
        best = np.argsort(-merits.round(9), kind="stable")[:_READ_CLOSELY]
        for index, row, position in zip(
            best.tolist(), rows[best].tolist(), positions[best].tolist(), strict=True
        ):
            merits[index] += _wording(tokens.sentences[row], position, length)
        is_outside = ~np.isin(rows, self._rows[self._members[number]])
        order = rows[np.lexsort((-merits.round(9), is_outside))].tolist()
        return [copy for row in order for copy in collection.copies[row]]

    def _promise(self, rows: Integers, positions: Integers) -> Floats:
        """High for running text that opens with the keyword, in a file and section about it."""
        collection = self._collection
        files = collection.document[rows]
        in_file = np.bincount(files)[files]
        is_heading = collection.is_heading[rows]
        headings = np.maximum.accumulate(np.where(is_heading, rows, -len(collection.weight)))
        lengths = collection.tokens.lengths[rows]
        merits: Floats = (
            (in_file / in_file.max()) ** 0.5
            + (rows - headings <= _NEAR_HEADING)
            + 1.5 / (1 + positions / 3)
            - np.abs(np.log(lengths / _BEST_LENGTH))
            - 10 * (collection.weight[rows] != 1)
        )
        return merits


def _wording(sentence: Sentence, position: int, length: int) -> float:
    """From 0 to 9: is it a whole statement, does it stand alone, does it define the keyword?"""
    grammar, words = get_grammar(sentence.language), sentence.words
    is_whole = sentence.text.rstrip("\"'”’)").endswith(".") and not words[0].text.islower()
    opener = words[0]
    stands_alone = opener.kind is WordKind.CONTENT or opener.folded in grammar.articles
    is_plain = all(word.kind in (WordKind.CONTENT, WordKind.STOP) for word in words)
    is_subject = position == 0 or (position == 1 and opener.folded in grammar.articles)
    following = [word.folded for word in words[position + length :][:2]]
    defines = is_subject and bool(following) and following[0] in grammar.defining
    return (
        3 * is_whole
        + 2 * stands_alone
        + 0.7 * is_plain
        + 0.5 * (sentence.block.kind is BlockKind.PARAGRAPH)
        + 0.8 * is_subject
        + defines
        + (defines and following[-1] in grammar.articles)
    )
