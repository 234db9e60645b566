"""How well can the questions be answered by someone who knows nothing of the subject?

Usage: python -m tools.guessing [CHAPTER ...]
"""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from matrixbook.book import owners
from matrixbook.exercises.questions import Question, questions

ABSOLUTE = r"\b(always|never|only|all|every|must|none|nothing|cannot|exactly|any)\b"
HEDGE = r"\b(may|might|can|could|usually|often|about|roughly|some|nearly|need not)\b"


def words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}|\d+", text.lower()))


def shown_length(text: str) -> int:
    return len(
        re.sub(r"\\(begin|end)\{\w+\}|[${}`^_]", "", re.sub(r"\\t?frac", "", text))
    )


def size(text: str) -> float:
    number = re.search(r"-?\d+\.?\d*", text.replace(",", ""))
    return float(number[0]) if number else 0


# Each scores a choice, given the question's text and all its choices.
CUES: dict[str, Callable[[str, str, list[str]], float]] = {
    "length": lambda text, ask, all_: shown_length(text),
    "place": lambda text, ask, all_: all_.index(text),
    "size of its first number": lambda text, ask, all_: size(text),
    "words shared with the question": lambda text, ask, all_: len(
        words(text) & words(ask)
    ),
    "likeness to the other choices": lambda text, ask, all_: sum(
        SequenceMatcher(None, text, other).ratio() for other in all_
    ),
    "absolute words": lambda text, ask, all_: len(re.findall(ABSOLUTE, text.lower())),
    "hedging words": lambda text, ask, all_: len(re.findall(HEDGE, text.lower())),
    "commas and colons": lambda text, ask, all_: len(re.findall("[,:;]", text)),
}


def share_right(asked: Sequence[Question], scores: Sequence[np.ndarray]) -> float:
    """Choose the highest score, and at random among ties."""
    shares = []
    for question, score in zip(asked, scores):
        right = np.array([choice.right for choice in question.choices().values()])
        shares.append(right[np.isclose(score, score.max())].mean())
    return float(np.mean(shares))


def strategies(asked: Sequence[Question]) -> Iterator[tuple[str, float]]:
    """Yield each way to guess, with the share of the questions that it gets right."""
    texts = [[choice.text for choice in q.choices().values()] for q in asked]
    columns = []
    for name, cue in CUES.items():
        scores = [
            np.array([cue(text, q.ask, own) for text in own], dtype=float)
            for q, own in zip(asked, texts)
        ]
        # How many choices each one beats, less how many beat it.
        ranks = [np.sign(s[:, None] - s).sum(axis=1) for s in scores]
        columns += [np.concatenate(ranks), np.abs(np.concatenate(ranks))]
        yield f"most: {name}", share_right(asked, ranks)
        yield f"least: {name}", share_right(asked, [-r for r in ranks])
        yield f"middling: {name}", share_right(asked, [-abs(r) for r in ranks])

    chapters = [q.chapter for q in asked for _ in q.written]
    if len(set(chapters)) >= 5:
        counts = CountVectorizer(binary=True, min_df=3).fit_transform(sum(texts, []))
        learnt = cross_val_predict(
            LogisticRegression(C=0.3, max_iter=1000),
            np.column_stack([*columns, counts.toarray()]),
            [choice.right for q in asked for choice in q.choices().values()],
            groups=chapters,
            cv=GroupKFold(5),
            method="decision_function",
        )
        ends = np.cumsum([len(own) for own in texts])[:-1]
        name = "all those and the choice's words, learnt from other chapters"
        yield name, share_right(asked, np.split(learnt, ends))


def chance(asked: Sequence[Question]) -> tuple[float, float]:
    """Return what blind guessing scores, and the standard error of that."""
    p = np.array([1 / len(question.written) for question in asked])
    return float(p.mean()), float(np.sqrt(np.sum(p * (1 - p))) / len(p))


if __name__ == "__main__":
    chosen = [name.replace("-", "_") for name in sys.argv[1:]] or owners()
    every = [q for chapter in chosen for q in questions(chapter).values()]
    print("{} questions; chance {:.1%} ± {:.1%}".format(len(every), *chance(every)))
    for strategy, share in sorted(strategies(every), key=lambda pair: -pair[1]):
        print(f"{share:6.1%}  {strategy}")
