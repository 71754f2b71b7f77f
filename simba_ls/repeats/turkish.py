"""Turkish says with suffixes what other languages say with "not", "must", "will" and "from"."""

import re

# What may follow the negative -ma- or -me-. The verbal noun has the same letters (açılma,
# açılması, açılmalı, açılmak), but is never followed by these. The last line is "without".
_NEGATIVE = re.compile(
    r"""(?P<root>\w{2,}?)
    (?: m[ae](?= z | m[ae][lksy] | m$ | mış | miş | d[ıi] | d[ae]n$ | y[ae]c[ae][kğ] | y[ıi]n
               | y[ae]bil | y[ae]n | y[ae]l[ıi]m | y[ıi]z$
               | s[ıi]n(?:l[ae]r)?$ | s[ae](?:l[ae]r|n[ıi]z|k|m|n)?$ )
      | m[ıiuü](?=yor)
      | (?<=\w{3}) s[ıiuü]z(?:d[ıiuü]r?)?$ )""",
    re.VERBOSE,
)
# Endings that tie a verb to a condition or to a noun: its negation picks out a case.
_SUBORDINATE = re.compile(
    r"(?:[rzy]|m[ae])s[ae](?:l[ae]r|n[ıi]z|k|m|n)?$|y[ae]n(?:l[ae]r\w*)?$|d[ıi]ğ[ıi]nd[ae]$"
)
# Words that only look negated.
_LOOKALIKES = (
    *("malzeme", "ermeni", "komedi", "namaz", "yılmaz", "pekmez", "ramazan", "akademi"),
    *("hırsız", "fransız", "tamam", "hamam"),
)
_IMPOSSIBLE = re.compile(r"(?<=\w\w)y?[ae]$")
_MOODS = {
    "must": re.compile(r"m[ae]l[ıi]|^gerek|^zorunda"),
    "can": re.compile(r"[ae]bil|[ae]m[ae]z"),
    "will": re.compile(r"[ae]c[ae][kğ]"),
    "did": re.compile(r"(?:[dt][ıiuü](?:[mkn]|l[ae]r)?|m[ıiuü]ş(?:t[ıiuü]r)?)$"),
    "don't": re.compile(r"\w\wm[ae]$"),
}
_CASE_ENDING = re.compile(r"(?:[dt][ae]n?|[dt][ıiuü]r|[ys]?[aeıiuü]|n?[ıiuü]n)$")
# With an ending, these numbers are mostly other words: ona, biri, yüzü, altında, bina.
_AMBIGUOUS_NUMBERS = ("on", "bir", "yüz", "altı", "bin", "yarım")


def negated_root(word: str) -> str | None:
    """The root if the folded `word` is a negative form, such as açıl for açılmamalı."""
    match = _NEGATIVE.match(word)
    return match["root"] if match and not word.startswith(_LOOKALIKES) else None


def differ_in_polarity(one: str, other: str) -> bool:
    """Whether two folded words are a negative and a positive form of one word."""
    roots = negated_root(one), negated_root(other)
    if roots.count(None) != 1:
        return False
    # -(y)a- before the negative means "cannot"; a final t softens before a vowel (edilir, gider).
    root, positive = _IMPOSSIBLE.sub("", roots[0] or roots[1] or ""), other if roots[0] else one
    return positive.startswith((root, root.removesuffix("t") + "d"))


def is_subordinate(word: str) -> bool:
    return _SUBORDINATE.search(word) is not None


def mood(verb: str) -> str | None:
    return next((name for name, ending in _MOODS.items() if ending.search(verb)), None)


def without_case(number: str) -> str:
    """A spelled-out number less its ending: dokuz for dokuzda."""
    bare = _CASE_ENDING.sub("", number)
    return number if bare in _AMBIGUOUS_NUMBERS else bare.replace("dörd", "dört")
