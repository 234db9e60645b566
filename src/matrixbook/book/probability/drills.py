"""Drills on expectation, variance, standard errors, likelihood and Bayes' rule."""

from typing import Any

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    combination,
    exact,
    frac,
    kind,
    products,
    sqrt,
    tex,
)


def _bag(dice: Dice) -> tuple[Any, Any]:
    """Return three values and their unequal chances, with a whole expectation."""
    values = exact(sorted(dice.sample(range(10), 3)))
    counts = dice.shuffled(dice.choice([[1, 1, 2], [1, 1, 3], [1, 2, 2], [1, 2, 3]]))
    chances = exact(counts) / sum(counts)
    dice.require((chances @ values).is_integer)
    return values, chances


def _describe(values: Any, chances: Any) -> str:
    return (
        f"A random variable takes the values ${tex(values)}$ with the probabilities "
        f"${tex(chances)}$, in that order."
    )


@kind("An expectation")
def expectation(dice: Dice) -> Problem:
    values, chances = _bag(dice)
    mu = chances @ values
    slips = {
        "The values are not equally likely. Weight each by its probability.": (
            values.sum() / 3
        ),
        "The probabilities already add up to 1, so do not divide again.": mu / 3,
    }
    return Problem(
        question=f"{_describe(values, chances)} Find its expectation.",
        given={"values": values, "chances": chances},
        parts=[ask.number("expectation", mu, slips=slips)],
        steps=[
            f"Multiply each value by its probability: ${tex(chances * values)}$.",
            f"Add these up, to get ${mu}$.",
        ],
    )


@kind("The variance of a random variable")
def variance(dice: Dice) -> Problem:
    values, chances = _bag(dice)
    mu = chances @ values
    squares = (values - mu) ** 2
    answer = chances @ squares
    slips = {
        "Subtract the expectation before you square.": chances @ values**2,
        "Weight each squared deviation by its probability.": squares.sum() / 3,
        "That is the standard deviation. The variance is its square.": sqrt(answer),
    }
    return Problem(
        question=f"{_describe(values, chances)} Find its variance.",
        given={"values": values, "chances": chances},
        parts=[ask.number("variance", answer, slips=slips)],
        steps=[
            f"The expectation is ${products(chances, values)} = {mu}$.",
            f"The deviations are ${tex(values - mu)}$, with the squares "
            f"${tex(squares)}$.",
            f"Their expectation is ${products(chances, squares)} = {answer}$.",
        ],
    )


@kind("A weighted sum of independent variables")
def weighted_sum(dice: Dice) -> Problem:
    w = exact([dice.integer(2, 3), dice.integer(-3, 2, zero=False)])
    means, variances = dice.vector(2, 1, 5), dice.vector(2, 1, 5)
    answer = w**2 @ variances
    slips = {
        "Square each weight: a variance is a square.": w @ variances,
        "A negative weight has a positive square, so its term adds too.": (
            (w * abs(w)) @ variances
        ),
    }
    return Problem(
        question=f"The independent variables $x$ and $y$ have the expectations "
        f"{means[0]} and {means[1]}, and the variances {variances[0]} and "
        f"{variances[1]}. Find the expectation and the variance of "
        f"${combination(w, 'xy')}$.",
        given={"w": w, "means": means, "variances": variances},
        parts=[
            ask.number("expectation", w @ means),
            ask.number("variance", answer, slips=slips),
        ],
        steps=[
            f"Expectations take the weights as they are: ${products(w, means)} = "
            f"{w @ means}$.",
            f"Variances take their squares, ${bracket(w[0])}^2 = {w[0] ** 2}$ and "
            f"${bracket(w[1])}^2 = {w[1] ** 2}$.",
            f"The terms are independent, so add: ${products(w**2, variances)} = "
            f"{answer}$.",
        ],
    )


@kind("The standard error of a share")
def share_error(dice: Dice) -> Problem:
    q = frac(dice.choice([1, 2, 5, 8, 9]), 10)
    root = dice.choice([10, 20, 30, 40, 50])
    n, shrink = root**2, dice.integer(2, 3)
    dice.require(n * shrink**2 < 10_000)
    thing = dice.choice(["digits", "messages"])
    spread = sqrt(q * (1 - q))
    slips = {
        r"Divide the standard deviation by $\sqrt n$, not by $n$.": (
            spread / n if n < 1000 else None
        ),
        r"That is the spread of one result. Divide it by $\sqrt n$.": spread,
    }
    more = {r"The error falls like $1/\sqrt n$, so square the factor.": n * shrink}
    return Problem(
        question=f"A model is right on {q * n} of {n} {thing}. Estimate the standard "
        "error of that share. How many would it take, at the same share, to divide "
        f"the error by {shrink}?",
        given={"right": q * n, "n": n, "shrink": shrink},
        parts=[
            ask.number("standard error", spread / root, slips=slips),
            ask.number("size of the test", n * shrink**2, slips=more),
        ],
        steps=[
            f"The share is $q = {q}$, so one result has the variance "
            f"$q(1 - q) = {q * (1 - q)}$ and the standard deviation ${spread}$.",
            rf"Divide by $\sqrt{{{n}}} = {root}$, to get ${spread / root}$.",
            f"To divide that by {shrink}, multiply $n$ by ${shrink}^2$, which makes "
            f"{n * shrink**2}.",
        ],
    )


@kind("A likelihood")
def likelihood(dice: Dice) -> Problem:
    q = frac(*dice.choice([(1, 3), (2, 3), (1, 4), (3, 4), (2, 5), (4, 5)]))
    wins, losses = dice.choice([(2, 1), (1, 2), (3, 1), (2, 2), (1, 3)])
    results = dice.shuffled(["right"] * wins + ["wrong"] * losses)
    chances = exact([q if result == "right" else 1 - q for result in results])
    answer = q**wins * (1 - q) ** losses
    slips = {
        "Independent chances multiply. They do not add.": chances.sum(),
        "The wrong answers are data too. Each has the chance $1 - q$.": q**wins,
        "A right answer has the chance $q$, and a wrong one $1 - q$.": (
            q**losses * (1 - q) ** wins
        ),
    }
    return Problem(
        question=f"A reader's independent results are, in order: {', '.join(results)}. "
        f"Find the likelihood of $q = {q}$, where $q$ is its chance of being right.",
        given={"q": q, "wins": wins, "losses": losses},
        variant=f"{len(results)} results",
        parts=[ask.number("likelihood", answer, slips=slips)],
        steps=[
            f"A wrong answer has the chance $1 - q = {1 - q}$.",
            f"So the results have the chances ${tex(chances)}$.",
            f"Multiply them, to get ${answer}$.",
        ],
    )


@kind("Bayes' rule on two cases")
def bayes(dice: Dice) -> Problem:
    prior = frac(1, dice.choice([4, 5, 10, 20]))
    hit, false = frac(dice.integer(6, 9), 10), frac(dice.integer(1, 3), 10)
    spam, honest = 200 * prior, 200 * (1 - prior)
    caught, accused = spam * hit, honest * false
    answer = caught / (caught + accused)
    slips = {
        "That is the chance of a flag given spam. You need the reverse.": hit,
        "Multiply each likelihood by its prior first.": hit / (hit + false),
        "Divide by the chance of a flag, from either kind of message.": prior * hit,
    }
    return Problem(
        question=f"A message is spam with the probability ${prior}$. A filter flags "
        f"spam with the probability ${hit}$, and other messages with ${false}$. Find "
        "the probability that a flagged message is spam.",
        given={"prior": prior, "hit": hit, "false": false},
        parts=[ask.number("posterior", answer, slips=slips)],
        steps=[
            f"Of 200 messages, {spam} are spam and {honest} are not.",
            rf"The filter flags ${spam} \cdot {hit} = {caught}$ of the first kind, and "
            rf"${honest} \cdot {false} = {accused}$ of the second.",
            f"Of all {caught + accused} flags, the share that are spam is ${answer}$.",
        ],
    )
