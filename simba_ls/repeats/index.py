"""The verdicts between all the wordings of a workspace, kept current as wordings come and go."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from simba_ls.forking import share
from simba_ls.model import Progress, Sentence
from simba_ls.repeats.claims import Claim
from simba_ls.repeats.overlap import OverlapIndex
from simba_ls.repeats.verdicts import MOST_TIMES_LARGER, SHARE, Verdict, judge_claims

# A wording that more others than this cover is a form being filled in. It is compared with none
# of them, which keeps 10,000 near copies from costing 50 million verdicts.
CROWD = 100
# The main segment is rebuilt when this many wordings, or a tenth of all, have changed.
FEWEST_TO_REBUILD = 2000
_CLAIMS_KEPT = 2000
_PAIRS_AT_ONCE = 250

_Pair = tuple[str, str]


class Wording(NamedTuple):
    sentence: Sentence  # one of those that have it
    terms: tuple[str, ...]


class _Segment:
    def __init__(self, keys: Collection[str], wordings: Mapping[str, Wording]) -> None:
        self.keys = list(keys)
        self.rows = dict(zip(self.keys, range(len(self.keys)), strict=True))  # of those still here
        self.terms = [wordings[key].terms for key in self.keys]
        self.overlap = OverlapIndex(self.terms, SHARE, MOST_TIMES_LARGER)


class RepeatIndex:
    """Wordings are named by `Sentence.key`."""

    def __init__(self) -> None:
        self.wordings: dict[str, Wording] = {}
        self.links: dict[str, dict[str, Verdict]] = {}  # symmetric
        self.crowded: dict[str, int] = {}  # at least this many others cover each
        self._verdicts: dict[str, dict[str, Verdict | None]] = {}  # on the covers of each wording
        # The search matrices cannot grow, so wordings added later live in a small second one.
        self._main = self._recent = _Segment((), {})

    def update(
        self, added: Mapping[str, Wording], removed: Collection[str], progress: Progress
    ) -> set[str]:
        """Remove, then add. Returns the wordings whose links changed."""
        if not added and not removed:
            return set()
        relinked = {other for key in removed for other in self.links.get(key, ())}
        lost = [self.wordings[key].terms for key in removed]
        self._forget(removed)
        recent = [*(key for key in self._recent.keys if key in self.wordings), *added]
        self.wordings.update(added)

        changed = len(recent) + len(self._main.keys) - len(self._main.rows)
        if changed > max(FEWEST_TO_REBUILD, len(self.wordings) // 10) or not self._main.rows:
            self._main, self._recent = _Segment(self.wordings, self.wordings), _Segment((), {})
            due, terms = self._main.keys, self._main.terms
        else:
            self._recent = _Segment(recent, self.wordings)
            due = list({*added, *self._affected([w.terms for w in added.values()], lost)})
            terms = [self.wordings[key].terms for key in due]
        return relinked | self._judge(self._covers(due, terms, progress), added, progress)

    def _forget(self, removed: Collection[str]) -> None:
        for key in removed:
            del self.wordings[key]
            self.crowded.pop(key, None)
            self._verdicts.pop(key, None)
            for other in self.links.pop(key, ()):
                self._unlink(other, key)
            if key in self._main.rows:
                self._main.overlap.remove(self._main.rows.pop(key))

    def _affected(
        self, gained: Sequence[tuple[str, ...]], lost: Sequence[tuple[str, ...]]
    ) -> Iterator[str]:
        """The wordings that gained or lost a cover, except those that are sure to stay crowded."""
        for key in self._covered_by(lost):
            if key in self.crowded:
                self.crowded[key] -= len(lost)
            if self.crowded.get(key, 0) <= CROWD:
                yield key
        yield from (key for key in self._covered_by(gained) if key not in self.crowded)

    def _covered_by(self, terms: Sequence[tuple[str, ...]]) -> Iterator[str]:
        for segment in (self._main, self._recent):
            yield from (segment.keys[row] for row in segment.overlap.covered_by(terms))

    def _covers(
        self, due: Sequence[str], terms: Sequence[tuple[str, ...]], progress: Progress
    ) -> dict[str, list[str]]:
        """The covers to judge for each due wording that has any, or that had."""
        covers: dict[str, list[str]] = {key: [] for key in due if key in self._verdicts}
        for key in self.crowded.keys() & due:
            del self.crowded[key]
        for segment in (self._main, self._recent):
            for position, rows in segment.overlap.covers_of(terms, CROWD + 1, progress):
                key = due[position]
                # A wording covers itself.
                number = len(covers.get(key, ())) + len(rows) - (segment.rows.get(key) in rows)
                if number > CROWD or key in self.crowded:
                    self.crowded[key] = self.crowded.get(key, 0) + number
                    covers[key] = []
                elif number:
                    others = (other for row in rows if (other := segment.keys[row]) != key)
                    covers.setdefault(key, []).extend(others)
        return covers

    def _judge(
        self, covers: Mapping[str, list[str]], added: Collection[str], progress: Progress
    ) -> set[str]:
        earlier = {key: self._verdicts.pop(key, {}) for key in covers}
        new = dict.fromkeys(
            _ordered(key, other)
            for key, others in covers.items()
            for other in others
            if other in added or other not in earlier[key]
        )
        fresh = self._verdicts_on(list(new), progress)
        linked: list[_Pair] = []  # now, or before
        for key, others in covers.items():
            was = earlier[key]
            verdicts = {other: fresh.get(_ordered(key, other), was.get(other)) for other in others}
            if verdicts:
                self._verdicts[key] = verdicts
            linked += [(key, other) for other, v in (*was.items(), *verdicts.items()) if v]
        return {key for pair in linked if self._relink(*pair) for key in pair}

    def _verdicts_on(self, pairs: list[_Pair], progress: Progress) -> dict[_Pair, Verdict | None]:
        claim = lru_cache(_CLAIMS_KEPT)(lambda key: Claim(self.wordings[key].sentence))
        batches = [pairs[n : n + _PAIRS_AT_ONCE] for n in range(0, len(pairs), _PAIRS_AT_ONCE)]

        def judge_batch(number: int) -> list[Verdict | None]:
            return [judge_claims(claim(one), claim(other)) for one, other in batches[number]]

        verdicts: dict[_Pair, Verdict | None] = {}
        for number, found in share(judge_batch, len(batches), is_large=len(batches) > 10):
            progress("Judging", len(verdicts), len(pairs))
            verdicts.update(zip(batches[number], found, strict=True))
        return verdicts

    def _relink(self, key: str, other: str) -> bool:
        """Make the link between two wordings agree with the verdicts. True if it changed."""
        verdict = self._verdicts.get(key, {}).get(other) or self._verdicts.get(other, {}).get(key)
        if verdict == self.links.get(key, {}).get(other):
            return False
        for one, two in ((key, other), (other, key)):
            if verdict:
                self.links.setdefault(one, {})[two] = verdict
            else:
                self._unlink(one, two)
        return True

    def _unlink(self, key: str, other: str) -> None:
        del self.links[key][other]
        if not self.links[key]:
            del self.links[key]


def _ordered(key: str, other: str) -> _Pair:
    return (key, other) if key < other else (other, key)
