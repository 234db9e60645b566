"""Answers that are words, and the usual other ways to say them."""

import re
from collections.abc import Iterable, Mapping

NONE = (
    *("none", "does not exist", "do not exist", "dne", "impossible", "not possible"),
    *("can not be done", "undefined", "not defined"),
)
MISMATCH = ("incompatible", "not compatible", "do not match", "mismatch", "error")
SYNONYMS = {
    "yes": ("y", "true", "yeah", "yep", "it is", "it does", "they are"),
    "no": ("n", "false", "nope", "not", "does not"),
    "first": ("1", "1st", "first one", "first passage", "passage 1"),
    "second": ("2", "2nd", "second one", "second passage", "passage 2"),
    "none": (*NONE, "no", "nothing", "empty"),
    "no solution": (*NONE, "no solutions", "inconsistent", "unsolvable"),
    "one solution": ("one", "1", "exactly one", "unique", "unique solution"),
    "infinitely many": (
        *("infinite", "infinity", "inf", "∞", "many"),
        *("infinitely many solutions", "infinite solutions"),
    ),
    "independent": ("linearly independent", "not dependent"),
    "dependent": ("linearly dependent", "not independent"),
    "no inverse": (*NONE, "singular", "not invertible", "noninvertible"),
    "singular": ("no inverse", "not invertible", "noninvertible"),
    "invertible": ("nonsingular", "not singular"),
    "undefined": (*NONE, "error"),
    "no product": (*NONE, *MISMATCH, "can not be multiplied", "can not multiply"),
    "error": (
        *(*NONE, *MISMATCH, "valueerror", "fails", "no shape", "raises an error"),
        *("gives an error", "can not broadcast", "can not be broadcast"),
    ),
    "positive definite": ("pd", "definite"),
    "positive semidefinite": ("psd", "semidefinite"),
    "negative definite": ("nd",),
    "negative semidefinite": ("nsd",),
    "indefinite": ("saddle",),
    "orthogonal": ("perpendicular",),
    "perpendicular": ("orthogonal",),
    "right": ("right angle",),
}
OPPOSITES = {
    "invertible": ("singular", "no inverse"),
    "diagonalisable": ("defective",),
    "significant": ("insignificant",),
}
SUBJECT = (
    r"(the |this )?(they|there|this|answer|system|matrix|vectors|set|product|inverse"
    r"|shapes?|result|(?!no)[a-z]{1,2}(\^\S+)?)"
)
VERB = r" (is|are|has|have) | ?= ?| (?=does |do |can |raises |gives |fails)"
FILLER = re.compile(rf"^({SUBJECT}({VERB})|(its|theyre|theres) )?((a|an|the) )?")
BREAK = re.compile(
    r"[,;:()]|[.!] | - |\b(?:because|since|as|so)\b|(?:(?<=^yes)|(?<=^no)) (?=it|they)"
)
DOUBT = re.compile(
    r"\b(or|but|maybe|perhaps|unless|if|except|actually|wait|sure|wrong|otherwise)\b"
)
# These turn up in reasons, so they answer only when they stand alone.
COMMON = {"not", "doesnot", "itis", "itdoes", "theyare", "one", "zero", *"012yn"}

Words = Iterable[str] | Mapping[str, Iterable[str]]


def key(text: str) -> str:
    """Drop what does not alter the meaning: capitals, punctuation, "it is a"."""
    text = re.sub(r"\bcan(no|'?)t\b", "can not", text.casefold())
    text = re.sub(r"['\"]", "", re.sub(r"(n't|(?<=does)nt|(?<=is)nt)\b", " not", text))
    text = FILLER.sub("", " ".join(text.split())).replace("iz", "is")
    text = re.sub(r"^not an? ", "not ", text)
    return re.sub(r"(?<=[a-z])-| |[.!]+$", "", text)


def spellings(words: Words) -> dict[str, str]:
    """Map each way to type one of `words` to that word. A shared synonym is no way."""
    meanings: dict[str, set[str]] = {}
    for word in words:
        own = words[word] if isinstance(words, Mapping) else ()
        for synonym in (*SYNONYMS.get(word, ()), *own):
            meanings.setdefault(key(synonym), set()).add(word)
    found = {k: min(meant) for k, meant in meanings.items() if len(meant) == 1}
    return found | {key(word): word for word in words}


def yes_and_no(label: str) -> dict[str, list[str]]:
    """A box labelled "Invertible" also takes "invertible" and "not invertible"."""
    opposites = OPPOSITES.get(label.casefold(), ())
    denials = ("not ", "non")
    return {
        "yes": [label, *(no + word for no in denials for word in opposites[:1])],
        "no": [*opposites, *(no + label for no in denials)],
    }


def said(text: str, spelt: Mapping[str, str]) -> tuple[str, str]:
    """Return the word that `text` opens with and the reason given for it, or blanks.

    A reason is not judged, but it may not cast doubt or offer another of the words.
    """
    text = text.casefold()
    if key(text) in spelt:
        return spelt[key(text)], ""
    first, *rest = BREAK.split(text)
    word = spelt.get(key(first), "")
    for clause in filter(str.strip, rest if word else []):
        if spelt.get(key(clause)) == word:
            continue
        parts = clause.split()
        runs = {
            key(" ".join(parts[start : start + length]))
            for start in range(len(parts))
            for length in range(1, 5)
        }
        offered = {spelt.get(run, word) for run in runs - COMMON | {key(clause)}}
        # A lone word is no reason, and may alter the first: "definite (negative)".
        if (
            offered != {word}
            or DOUBT.search(clause)
            or re.fullmatch(r" ?\w+ ?", clause)
        ):
            return "", ""
    return word, text[len(first) :].lstrip(",;:.! ") if word else ""
