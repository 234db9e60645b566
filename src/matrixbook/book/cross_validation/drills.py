"""Drills on folds, leaving one out, and keeping held-out rows out of a fit."""

from matrixbook.book.fitting import centred, points
from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    combination,
    exact,
    frac,
    kind,
    sqrt,
    tex,
    total,
)


@kind("Two folds")
def two_folds(dice: Dice) -> Problem:
    x, y = exact([0, 1, 2, 3]), dice.vector(4, 0, 7)
    steps, errors = [], []
    for held, (i, j) in (([0, 2], (1, 3)), ([1, 3], (0, 2))):
        m = (y[j] - y[i]) / (x[j] - x[i])
        b = y[i] - m * x[i]
        dice.require(m.is_integer)
        guess = b + m * x[held]
        e = y[held] - guess
        errors.append(e @ e / 2)
        steps.append(
            f"Hold out {points(x[held], y[held])}. The line through the other two is "
            f"$y = {combination([b, m], ['', 'x'])}$, and it predicts ${tex(guess)}$. "
            f"The errors are ${tex(e)}$, so the MSE is "
            f"$({total(e * e)})/2 = {errors[-1]}$."
        )
    mse = exact(errors)
    dice.require(mse[0] != mse[1])
    fold_slips = {
        "Those are sums of squares. Divide each by the size of its fold.": 2 * mse,
        "Give first the error on the first fold, when it is held out.": mse[::-1],
        "Those are the errors on the fitted rows. Score the held-out ones.": [0, 0],
    }
    score_slips = {"Average the folds, and do not just add them.": mse.sum()}
    return Problem(
        question=f"Cross-validate a least-squares line on {points(x, y)}. The first "
        "fold holds the first and third points, and the second fold the others.",
        given={"x": x, "y": y},
        parts=[
            ask.numbers("MSE on each fold", mse, slips=fold_slips),
            ask.number("score", mse.sum() / 2, slips=score_slips),
        ],
        steps=[*steps, f"The score is the mean of the two, ${mse.sum() / 2}$."],
    )


@kind("Choosing a penalty")
def choose_penalty(dice: Dice) -> Problem:
    lams = dice.choice([[0, 1, 10], [1, 10, 100], [0, 2, 4]])
    errors = dice.matrix(3, 3, 1, 9)
    scores = errors.sum(axis=0) / 3
    dice.require(all(s.is_integer for s in scores) and len(set(scores)) == 3)
    best = list(scores).index(min(scores))
    lows = [min(column) for column in errors.T]
    slips = {
        "That penalty has the luckiest single fold. Compare the means.": (
            lams[lows.index(min(lows))]
        ),
        "A score is an error, so the lowest wins.": (
            lams[list(scores).index(max(scores))]
        ),
    }
    score_slips = {
        "Average down each column, over the folds.": errors.sum(axis=1) / 3,
        "Those are sums. Divide each by the number of folds.": 3 * scores,
    }
    return Problem(
        question="This table of held-out MSEs has a row for each fold, and a column "
        f"for each of the penalties ${tex(lams)}$. $${tex(errors)}$$ Find the score of "
        "each penalty, and the one that cross-validation chooses.",
        given={"errors": errors, "lams": lams},
        parts=[
            ask.numbers("scores", scores, slips=score_slips),
            ask.number(r"$\lambda$", lams[best], slips=slips),
        ],
        steps=[
            *(
                rf"For $\lambda = {lam}$ the score is $({total(column)})/3 = {score}$."
                for lam, column, score in zip(lams, errors.T, scores)
            ),
            rf"The lowest score belongs to $\lambda = {lams[best]}$.",
        ],
    )


@kind("An error when left out")
def left_out_error(dice: Dice) -> Problem:
    shapes = [(0, 1, 1, 2), (0, 0, 2, 2), (0, 0, 1, 3), (0, 2, 3, 3), (0, 1, 3, 4)]
    x, y, i = exact(dice.choice(shapes)), dice.vector(4, 0, 8), dice.integer(0, 3)
    u = centred(x)
    m = u @ y / (u @ u)
    b = y.sum() / 4 - m * x.sum() / 4
    r = y[i] - b - m * x[i]
    dice.require(m.is_integer and b.is_integer and m != 0 and r != 0)
    h = frac(1, 4) + u[i] ** 2 / (u @ u)
    slips = {
        "That is the residual of a fit that saw the point. Correct it.": r,
        "Divide by $1 - h$, not by $h$.": r / h,
        "Divide by $1 - h$. A point is missed by more when left out.": r * (1 - h),
        "An error is the target minus the prediction.": -r / (1 - h),
    }
    no_intercept = {"Add $1/n$, which comes from the intercept.": h - frac(1, 4)}
    return Problem(
        question=f"The least-squares line of {points(x, y)} is "
        f"$y = {combination([b, m], ['', 'x'])}$. Without refitting, find the leverage "
        f"of point {i + 1}, counting from 1, and its error when it is left out.",
        given={"x": x, "y": y, "i": i},
        parts=[
            ask.number("leverage", h, slips=no_intercept),
            ask.number("error", r / (1 - h), slips=slips),
        ],
        steps=[
            f"The line predicts ${y[i] - r}$ at $x = {x[i]}$, so the residual is "
            f"${y[i]} - {bracket(y[i] - r)} = {r}$.",
            rf"Centred, $x$ is $u = {tex(u)}$, with $u^\top u = {u @ u}$. The leverage "
            rf"is $\frac{{1}}{{4}} + \frac{{{u[i] ** 2}}}{{{u @ u}}} = {h}$.",
            f"Divide the residual by $1 - h = {1 - h}$ to get ${r / (1 - h)}$.",
        ],
    )


@kind("Standardising a held-out row")
def scale_held_out(dice: Dice) -> Problem:
    mean, sd = dice.integer(4, 9), dice.integer(1, 4)
    rest = mean + sd * exact(dice.shuffled([-1, -1, 1, 1]))
    held = mean + 5 * dice.choice([-2, -1, 1, 2])
    everything = centred(exact([*rest, held]))
    answer = frac(held - mean, sd)
    slips = {
        "The held-out value leaked into the mean and the standard deviation.": (
            everything[-1] / sqrt(everything @ everything / 5)
        ),
        "The held-out value leaked into the mean.": everything[-1] / sd,
        "Divide by the standard deviation, not the variance.": answer / sd,
        "Here the variance divides by $n$, not by $n - 1$.": answer * sqrt(3) / 2,
    }
    return Problem(
        question=f"A column holds ${tex(rest)}$ in the training part, and ${held}$ in "
        "a held-out row. Standardise the held-out value with no leakage. Variances "
        "divide by $n$.",
        given={"rest": rest, "held": held},
        parts=[ask.number("standardised value", answer, slips=slips)],
        steps=[
            f"Use the training part alone. Its mean is ${mean}$.",
            f"Its deviations are ${tex(rest - mean)}$, so its variance is "
            f"${4 * sd**2}/4 = {sd**2}$ and its standard deviation ${sd}$.",
            f"The held-out value becomes $({held} - {mean})/{sd} = {answer}$.",
        ],
    )


@kind("Counting the fits")
def count_fits(dice: Dice) -> Problem:
    outer, inner = dice.sample([2, 3, 4, 5, 10], 2)
    lams, size = dice.integer(2, 9), dice.integer(2, 6)
    n = outer * inner * size
    rest = n - n // outer
    rows = rest - rest // inner
    per_fold = inner * lams + 1
    row_slips = {
        "That is an outer training part. An inner fold is held out of it too.": rest,
        "The inner folds divide the outer training part, not the whole table.": (
            n - n // inner
        ),
    }
    fit_slips = {
        "Each outer fold also refits once, with its chosen penalty.": (
            outer * inner * lams
        ),
        "That is one outer fold. Each has a search of its own.": per_fold,
    }
    return Problem(
        question=f"Nested cross-validation runs on {n} rows, with {outer} outer folds, "
        f"{inner} inner folds and {lams} penalties. How many rows does an inner fit "
        "train on? With no shortcuts, how many fits does the nested score take?",
        given={"n": n, "outer": outer, "inner": inner, "lams": lams},
        parts=[
            ask.number("rows", rows, slips=row_slips),
            ask.number("fits", outer * per_fold, slips=fit_slips),
        ],
        steps=[
            f"An outer fold holds out {n // outer} rows, which leaves {rest}.",
            f"An inner fold holds out {rest // inner} of those, which leaves {rows}.",
            rf"One search takes ${inner} \cdot {lams}$ fits, and refitting its winner "
            f"one more: {per_fold} in all.",
            rf"Each outer fold does that, so there are ${outer} \cdot {per_fold} = "
            f"{outer * per_fold}$ fits.",
        ],
    )
