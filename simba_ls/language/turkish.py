"""Turkish stems. Snowball takes "vana" to "va" but "vanalar" to "vana".

Without a dictionary nobody can tell a root's end from a suffix, so whatever looks like an
inflection goes, from the bare root as well.
"""

import re

_VOWEL, _HIGH, _VOICELESS = "[aeıioöuü]", "[ıiuü]", "[çfhkpsşt]"
_D = f"(?:(?<!{_VOICELESS})d|(?<={_VOICELESS})t)"
_NOUN = re.compile(
    rf"""(?: l[ae]r )?                                                              # plural
    (?: (?: (?<={_VOWEL})s{_HIGH} | (?<!{_VOWEL}){_HIGH} ) (?: n(?:{_HIGH}n?|[ae]|d[ae]n?) )?  # its
      | (?: {_HIGH}?[mn]{_HIGH}z | (?<=l[ae]r)[ıi]m )?                              # our, your, my
        (?: (?<={_VOWEL})(?:y{_HIGH}|y[ae]|n{_HIGH}n) | (?<!{_VOWEL})(?:{_HIGH}n?|[ae])
          | {_D}[ae]n? | (?<!{_VOWEL})(?<!^...)l[ae] )? )                           # cases
    (?: (?<={_VOWEL})yl[ae] | (?<=[dt][ae])ki(?:l[ae]r)? )? (?: {_D}{_HIGH}r )? $""",
    re.VERBOSE,
)
# The negative -ma- comes before these, so it stays in the stem.
_VERB = re.compile(
    rf"""(?: y?[ae]bil )?
    (?: (?: {_HIGH}yor | m{_HIGH}ş | y?[ae]c[ae]k | m[ae]kt[ae] | m[ae]l[ıi] | (?<=bil)ir )
        (?: l[ae]r | y?{_HIGH}[mz] | s{_HIGH}n(?:{_HIGH}z)? | y?{_D}{_HIGH}r? )?
      | m[ae]k | y?[ae]r[ae]k | (?:(?<=[lnr])|(?<=m[ae]))(?<!^...)d{_HIGH} ) $""",
    re.VERBOSE,
)
_VOICED = str.maketrans("bcdğ", "pçtk")
_CIRCUMFLEX = str.maketrans("âîû", "aiu")
_SHORTEST_ROOT = 3


def stem(word: str) -> str:
    # A name's suffixes follow an apostrophe.
    word = word.partition("'")[0].translate(_CIRCUMFLEX)
    if verb := _VERB.search(word, _SHORTEST_ROOT):
        word = re.sub(r"(?<=\w{3})[aeıiuü]$", "", word[: verb.start()])  # as -iyor drops it
    else:
        word = re.sub(r"(?<=^\w\w)l[ae]r.*", "", word)  # the plural of a root of two letters
        for _ in range(2):  # the second time for a root that ends like a suffix
            if noun := _NOUN.search(word, _SHORTEST_ROOT):
                word = word[: noun.start()]
    return word[:-1] + word[-1:].translate(_VOICED)  # kitabı, kitap
