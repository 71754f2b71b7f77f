"""Turkish negates a verb with a suffix, -ma- or -me-, in the middle of the word."""

import re

# What may follow the negative suffix. The verbal noun has the same letters (açılma, açılması,
# açılmalı, açılmak), but is never followed by these.
_NEGATIVE = re.compile(
    r"""(?P<root>\w{2,}?)
    (?: m[ae](?= z | m[ae][lks] | mış | miş | d[ıi] | y[ae]c[ae][kğ] | y[ıi]n | y[ae]bil | y[ae]n
               | s[ıi]n(?:l[ae]r)?$ | s[ae](?:l[ae]r|n[ıi]z|k|m|n)?$ | y[ae]l[ıi]m | y[ıi]z$ )
      | m[ıiuü](?=yor) )""",
    re.VERBOSE,
)
# Endings that tie a verb to a condition or to a noun: its negation picks out a case.
_SUBORDINATE = re.compile(
    r"(?:[rz]s[ae]|m[ae]s[ae]|ys[ae])(?:l[ae]r|n[ıi]z|k|m|n)?$|y[ae]n(?:l[ae]r\w*)?$|d[ıi]ğ[ıi]nd[ae]$"
)
# Nouns that only look negated.
_LOOKALIKES = ("malzeme", "ermeni", "komedi", "namaz", "yılmaz", "pekmez", "ramazan", "akademi")
_IMPOSSIBLE = re.compile(r"(?<=\w\w)y?[ae]$")


def negated_root(word: str) -> str | None:
    """The verb's root if the folded `word` is a negative form, such as açıl for açılmamalı."""
    match = _NEGATIVE.match(word)
    return match["root"] if match and not word.startswith(_LOOKALIKES) else None


def differ_in_polarity(one: str, other: str) -> bool:
    """Whether two folded words are a negative and a positive form of one verb."""
    roots = negated_root(one), negated_root(other)
    if roots.count(None) != 1:
        return False
    # -(y)a- before the negative means "cannot"; a final t softens before a vowel (edilir, gider).
    root, positive = _IMPOSSIBLE.sub("", roots[0] or roots[1] or ""), other if roots[0] else one
    return positive.startswith((root, root.removesuffix("t") + "d"))


def is_subordinate(word: str) -> bool:
    return _SUBORDINATE.search(word) is not None
