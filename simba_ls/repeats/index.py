"""The verdicts between all the wordings of a workspace, kept current as wordings come and go."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from simba_ls.model import Progress, Sentence
from simba_ls.repeats.claims import Claim
from simba_ls.repeats.overlap import OverlapIndex
from simba_ls.repeats.verdicts import MOST_TIMES_LARGER, SHARE, Verdict, judge_claims

# A wording that more others than this cover is a form being filled in. It is compared with none
# of them, which keeps 10,000 near copies from costing 50 million verdicts.
CROWD = 200
# The main segment is rebuilt when this many wordings, or a tenth of all, have changed.
_FEWEST_TO_REBUILD = 6000


class Wording(NamedTuple):
    sentence: Sentence  # one of those that have it
    terms: tuple[str, ...]


class _Segment:
    def __init__(self, keys: Collection[str], wordings: Mapping[str, Wording]) -> None:
        self.keys = list(keys)
        self.rows = {key: row for row, key in enumerate(self.keys)}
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
        self._main = _Segment((), {})
        self._recent = _Segment((), {})

    def update(
        self, added: Mapping[str, Wording], removed: Collection[str], progress: Progress
    ) -> set[str]:
        """Remove, then add. Returns the keys whose links may have changed."""
        touched = {*added, *removed}
        for key in removed:
            touched.update(self.links.get(key, ()))
        lost = [self.wordings.pop(key).terms for key in removed]
        self._forget(removed)
        self.wordings.update(added)

        recent = [key for key in self._recent.keys if key in self.wordings and key not in added]
        recent += added
        changed = len(recent) + len(self._main.keys) - len(self._main.rows)
        if changed > max(_FEWEST_TO_REBUILD, len(self.wordings) // 10) or not self._main.rows:
            self._main = _Segment(self.wordings, self.wordings)
            self._recent = _Segment((), {})
            due, terms = self._main.keys, self._main.terms
        else:
            self._recent = _Segment(recent, self.wordings)
            due = list(dict.fromkeys([*added, *self._affected(added, lost)]))
            terms = [self.wordings[key].terms for key in due]
        return touched | self._judge(due, terms, touched=set(added), progress=progress)

    def _forget(self, removed: Collection[str]) -> None:
        for key in removed:
            self.crowded.pop(key, None)
            self._verdicts.pop(key, None)
            for other in self.links.pop(key, ()):
                self._unlink(other, key)
            if key in self._main.rows:
                self._main.overlap.remove(self._main.rows.pop(key))

    def _affected(
        self, added: Mapping[str, Wording], lost: Sequence[tuple[str, ...]]
    ) -> Iterator[str]:
        """The wordings that gained or lost a cover, except those that are sure to stay crowded."""
        for key in self._covered_by(lost):
            if key in self.crowded:
                self.crowded[key] -= 1
            if self.crowded.get(key, 0) <= CROWD:
                yield key
        for key in self._covered_by([wording.terms for wording in added.values()]):
            if key not in self.crowded:
                yield key

    def _covered_by(self, terms: Sequence[tuple[str, ...]]) -> Iterator[str]:
        for segment in (self._main, self._recent):
            for _, rows in segment.overlap.covered_by(terms):
                yield from (segment.keys[row] for row in rows)

    def _judge(
        self,
        due: Sequence[str],
        terms: Sequence[tuple[str, ...]],
        touched: set[str],
        progress: Progress,
    ) -> set[str]:
        """Find the covers of each due wording and judge those that are new."""
        added = frozenset(touched)
        covers: dict[str, list[str]] = {key: [] for key in due if key in self._verdicts}
        for segment in (self._main, self._recent):
            if segment.keys:
                for position, rows in segment.overlap.covers_of(terms, CROWD + 1, progress):
                    key = due[position]
                    self.crowded.pop(key, None)
                    if others := [segment.keys[r] for r in rows if segment.keys[r] != key]:
                        covers.setdefault(key, []).extend(others)

        @cache
        def claim(key: str) -> Claim:
            return Claim(self.wordings[key].sentence)

        fresh: dict[str, dict[str, Verdict | None]] = {}
        for done, (key, others) in enumerate(covers.items()):
            progress("Judging", done, len(covers))
            earlier = self._verdicts.pop(key, {})
            if len(others) > CROWD:
                self.crowded[key], others = len(others), []
            verdicts = fresh[key] = {}
            for other in others:
                if other in earlier and other not in added:
                    verdicts[other] = earlier[other]
                elif key in fresh.get(other, ()):
                    verdicts[other] = fresh[other][key]
                else:
                    verdicts[other] = judge_claims(claim(key), claim(other))
            if verdicts:
                self._verdicts[key] = verdicts
            for other in earlier.keys() | verdicts.keys():
                if self._relink(key, other):
                    touched.update((key, other))
        return touched

    def _relink(self, key: str, other: str) -> bool:
        """Make the link between two wordings agree with the verdicts. True if it changed."""
        verdict = None
        if other in self.wordings:
            verdict = self._verdicts.get(key, {}).get(other)
            verdict = verdict or self._verdicts.get(other, {}).get(key)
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
