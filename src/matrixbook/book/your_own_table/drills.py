"""Drills on turning a table's categories and gaps into a design matrix."""

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    exact,
    frac,
    kind,
    rank,
    tex,
    total,
)


@kind("Columns and rank with categories")
def count_columns(dice: Dice) -> Problem:
    numbers, levels = dice.integer(2, 6), [dice.integer(2, 7) for _ in range(2)]
    columns = 1 + numbers + sum(levels)
    no_ones = {"Count the column of ones too.": columns - 1}
    slips = {
        "Each set of dummies adds up to the ones, so the rank is lower.": columns,
        "Each of the two sets of dummies loses one.": columns - 1,
    }
    return Problem(
        question=f"A long table has {numbers} numeric columns, and two categorical "
        "ones with "
        f"{levels[0]} and {levels[1]} levels. Its design matrix has ones, the "
        "numbers, and a "
        "dummy for every level. How many columns is that, and what is its greatest "
        "possible rank?",
        given={"numbers": numbers, "levels": levels},
        parts=[
            ask.number("columns", columns, slips=no_ones),
            ask.number("rank", columns - 2, slips=slips),
        ],
        steps=[
            f"There are ${total([1, numbers, *levels])} = {columns}$ columns.",
            "Each set of dummies adds up to the column of ones, so one of each set "
            "is a combination of other columns.",
            f"That leaves at most ${columns} - 2 = {columns - 2}$ independent ones.",
        ],
    )


@kind("The coefficients of dummies")
def dummy_coefficients(dice: Dice) -> Problem:
    means = exact(dice.sample(range(3, 13), 3))
    pairs = [m + dice.integer(1, 2) * exact([-1, 1]) for m in means]
    base = dice.integer(0, 2)
    others = [j for j in range(3) if j != base]
    gaps = means[others] - means[base]
    first, second = ("ABC"[j] for j in others)
    overall = {"That is the mean of all the rows. Use the baseline's.": means.sum() / 3}
    slips = {
        "Those are the levels' means. Subtract the baseline's.": means[others],
        "Subtract the baseline's mean from the level's, not the reverse.": -gaps,
    }
    return Problem(
        question=f"The targets are ${tex(pairs[0])}$ at level A, ${tex(pairs[1])}$ "
        "at B and "
        f"${tex(pairs[2])}$ at C. Fit an intercept and two dummies by least squares, "
        "with "
        f"{'ABC'[base]} as the baseline.",
        given={"y": exact([y for pair in pairs for y in pair]), "base": base},
        parts=[
            ask.number("intercept", means[base], slips=overall),
            ask.numbers(f"coefficients of {first} and {second}", gaps, slips=slips),
        ],
        steps=[
            "The best prediction for a level is its mean. The means are "
            f"${tex(means)}$.",
            "The baseline has no dummy, so the intercept is its mean, "
            f"${means[base]}$.",
            f"Subtract that from the means of {first} and {second} to get "
            f"${tex(gaps)}$.",
        ],
    )


@kind("A redundant column")
def redundant_column(dice: Dice) -> Problem:
    a, b = dice.vector(4, 0, 4), dice.vector(4, 0, 4)
    ones, shift, times = exact([1, 1, 1, 1]), dice.integer(1, 5), dice.integer(2, 3)
    dice.require(rank(exact([ones, a, b])) == 3)
    place, extra, why = dice.choice(
        [
            (dice.integer(0, 2), shift * ones, f"is constant: {shift} times the ones"),
            (
                dice.integer(1, 2),
                times * a + shift,
                f"is {times} times column 1, plus {shift} times the ones",
            ),
            (2, a + b, "is the sum of columns 1 and 2"),
        ]
    )
    columns = [a, b]
    columns.insert(place, extra)
    X = exact(columns).T
    slips = {
        "Column 1 varies, so it is no multiple of the ones.": 1,
        "Column 2 is no combination of the ones and column 1.": 2
        if place == 2
        else None,
        "An earlier column is dropped. Remember the ones.": 3 if place < 2 else None,
    }
    return Problem(
        question="These three columns are to be fitted with an intercept. Going from "
        "left to "
        f"right, and counting from 1, which is dropped as redundant? $${tex(X)}$$",
        given={"X": X},
        parts=[ask.number("column", place + 1, slips=slips)],
        steps=[
            "Start with the ones, and keep a column unless it is a combination of "
            "those kept.",
            f"Column {place + 1} {why}, so it goes. The other two each raise the rank.",
        ],
    )


@kind("Filling a held-out gap")
def fill_held_out(dice: Dice) -> Problem:
    known, seen = dice.vector(3, 1, 12), dice.integer(1, 20)
    mean = known.sum() / 3
    dice.require(mean.is_integer and mean != seen)
    slips = {
        "The held-out value leaked into the mean.": (known.sum() + seen) / 4,
        "A gap is not a zero. Divide by the number of known values.": known.sum()
        * frac(1, 4),
        "That is the mean of the held-out rows. Use the training part's.": seen,
    }
    return Problem(
        question=f"A column holds {known[0]}, a gap, {known[1]} and {known[2]} in "
        "the training "
        f"part. In the held-out rows it holds {seen} and a gap. Filling with the "
        "mean, and "
        "with no leakage, what goes into the held-out gap?",
        given={"known": known, "seen": seen},
        parts=[ask.number("value", mean, slips=slips)],
        steps=[
            f"Use the training part's known values alone: $({total(known)})/3 = "
            f"{mean}$.",
            "That one number fills the gaps of both parts.",
        ],
    )
