"""Drills on ridge regression, bias and variance, and the lasso."""

from matrixbook.book.fitting import centred, points
from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    equations,
    exact,
    frac,
    identity,
    inverse,
    kind,
    products,
    tex,
    total,
)


@kind("Ridge with one column")
def one_column(dice: Dice) -> Problem:
    x_mean, y_mean, lam = dice.integer(1, 4), dice.integer(2, 6), dice.integer(1, 8)
    z = exact(dice.choice([(-1, 0, 1), (-2, 0, 2), (-1, -1, 2), (-2, 1, 1)]))
    first = dice.vector(2, -3, 3)
    y_c = exact([*first, -first.sum()])
    c, q = z @ y_c, z @ z
    m = c / (q + lam)
    dice.require(m != 0 and m.denominator <= 4)
    x, y, b = z + x_mean, y_c + y_mean, y_mean - m * x_mean
    slope_slips = {
        "That is least squares. Add the penalty to the denominator.": c / q,
        "Centre both columns first.": x @ y / (x @ x + lam),
        "The penalty is added as it is, not squared.": c / (q + lam**2),
    }
    intercept_slips = {
        "That is the height at the mean of $x$. Go back to $x = 0$.": y_mean,
        "Use the ridge slope, not the least-squares one.": y_mean - c / q * x_mean,
        "Subtract the slope times the mean of $x$.": y_mean + m * x_mean,
    }
    return Problem(
        question=rf"Find the ridge line with $\lambda = {lam}$ for the points "
        f"{points(x, y)}.",
        given={"x": x, "y": y, "lam": lam},
        parts=[
            ask.number("slope", m, slips=slope_slips),
            ask.number("intercept", b, slips=intercept_slips),
        ],
        steps=[
            f"The means are ${x_mean}$ and ${y_mean}$, so $z = {tex(z)}$ and "
            f"$y_c = {tex(y_c)}$.",
            rf"Then $z^\top y_c = {total(z * y_c)} = {c}$ and $z^\top z = {q}$.",
            rf"The slope is $$\frac{{{c}}}{{{q} + {lam}}} = {m}.$$",
            rf"The intercept is ${y_mean} - {bracket(m)} \cdot {x_mean} = {b}$.",
        ],
    )


@kind("Ridge with two columns")
def two_columns(dice: Dice) -> Problem:
    p, q, lam = dice.integer(2, 6), dice.integer(2, 6), dice.integer(1, 4)
    overlap = dice.integer(-4, 4, zero=False)
    dice.require(overlap**2 < p * q)
    G = exact([[p, overlap], [overlap, q]])
    M, beta = G + lam * identity(2), dice.vector(2, -2, 3, zero=False)
    c = M @ beta
    left = M[0, 0] * exact([*M[1], c[1]]) - M[1, 0] * exact([*M[0], c[0]])
    verb = "subtract" if overlap > 0 else "add"
    ones = exact([[1, 1], [1, 1]])
    slips = {
        "That is least squares: the penalty played no part.": inverse(G) @ c,
        "Add the penalty to the diagonal only.": inverse(G + lam * ones) @ c,
    }
    return Problem(
        question=rf"Find the ridge coefficients for $\lambda = {lam}$, where "
        rf"$$Z^\top Z = {tex(G)}, \quad Z^\top y_c = {tex(c)}.$$",
        given={"G": G, "c": c, "lam": lam},
        parts=[ask.vector(r"$\hat\beta$", beta, slips=slips)],
        steps=[
            f"Add ${lam}$ to each diagonal entry. The equations are "
            "$$" + equations(M, c, [r"\beta_1", r"\beta_2"]) + "$$",
            f"Take ${M[0, 0]}$ times the second equation, and {verb} ${abs(overlap)}$ "
            rf"times the first: ${left[1]}\beta_2 = {left[2]}$, so "
            rf"$\beta_2 = {beta[1]}$.",
            rf"The first equation then reads ${M[0, 0]}\beta_1 = "
            rf"{M[0, 0] * beta[0]}$, so $\beta_1 = {beta[0]}$.",
        ],
    )


@kind("Shrinkage factors")
def shrinkage(dice: Dice) -> Problem:
    s = exact(sorted(dice.sample(range(1, 7), dice.choice([2, 2, 3])), reverse=True))
    lam = dice.choice([1, 2, 3, 4, 6, 8, 9, 12, 16])
    f = s**2 / (s**2 + lam)
    dice.require(f.sum().denominator <= 90)
    slips = {
        "Square the singular values.": s / (s + lam),
        "The singular value is squared on top too.": s / (s**2 + lam),
        "Those are the shares that are removed. Give the shares kept.": 1 - f,
    }
    return Problem(
        question=f"A centred table has the singular values ${tex(s)}$. For "
        rf"$\lambda = {lam}$, find their shrinkage factors, in the same order, and the "
        "effective number of parameters, with the intercept.",
        given={"s": s, "lam": lam},
        parts=[
            ask.numbers("factors", f, slips=slips),
            ask.number(
                "parameters", 1 + f.sum(), slips={"Add 1 for the intercept.": f.sum()}
            ),
        ],
        steps=[
            *(
                rf"For $\sigma = {sigma}$ the factor is "
                rf"$\frac{{{sigma**2}}}{{{sigma**2} + {lam}}} = {share}$."
                for sigma, share in zip(s, f)
            ),
            f"Add them to 1 for the intercept: ${total([1, *f])} = {1 + f.sum()}$.",
        ],
    )


@kind("Bias, variance and the noise floor")
def expected_error(dice: Dice) -> Problem:
    truth, bias = dice.integer(4, 9), dice.integer(-3, 3, zero=False)
    tau, guesses = dice.integer(1, 3), truth + bias + dice.vector(4, -3, 3)
    gaps = centred(guesses)
    dice.require(guesses.sum() == 4 * (truth + bias))
    variance = gaps @ gaps / 4
    error = bias**2 + variance + tau**2
    error_slips = {
        "A new observation has noise of its own. Add its variance.": error - tau**2,
        "Square the bias.": bias + variance + tau**2,
        "Square the standard deviation of the noise.": bias**2 + variance + tau,
    }
    variance_slips = {
        "Measure from the average prediction, not from the truth.": variance + bias**2,
        "That is the sum of the squares. Divide by 4.": gaps @ gaps,
        "These are all the outcomes, so divide by 4, not 3.": gaps @ gaps / 3,
    }
    return Problem(
        question=f"Four equally likely training sets lead a model to predict "
        f"${tex(guesses)}$ at a place where the true value is {truth}. The noise has "
        f"standard deviation {tau}. Find the bias, the variance, and the mean squared "
        "error on a new observation there.",
        given={"guesses": guesses, "truth": truth, "tau": tau},
        parts=[
            ask.number(
                "bias", bias, slips={"Subtract the truth from the average.": -bias}
            ),
            ask.number("variance", variance, slips=variance_slips),
            ask.number("mean squared error", error, slips=error_slips),
        ],
        steps=[
            f"The predictions average ${truth + bias}$, so the bias is "
            f"${truth + bias} - {truth} = {bias}$.",
            f"Their gaps from that average are ${tex(gaps)}$. The variance is "
            f"$({total(gaps**2)})/4 = {variance}$.",
            "Add the squared bias, the variance and the noise floor: "
            f"${total([bias**2, variance, tau**2])} = {error}$.",
        ],
    )


@kind("The lasso with one column")
def lasso_slope(dice: Dice) -> Problem:
    z = exact(dice.choice([(-1, 0, 1), (-2, 0, 2), (-1, -1, 2), (-2, 1, 1)]))
    first, lam = dice.vector(2, -4, 4), 2 * dice.integer(1, 4)
    y_c = exact([*first, -first.sum()])
    c, q, half = z @ y_c, z @ z, frac(lam, 2)
    dice.require(c != 0)
    sign = 1 if c > 0 else -1
    kept = sign * max(abs(c) - half, exact(0))
    slips = {
        "That is the ridge slope.": c / (q + lam),
        "Stop at zero: the penalty never changes the sign.": (c - sign * half) / q,
        "Move towards zero, whatever the sign.": (c + sign * half) / q,
        "Move by half the penalty.": sign * max(abs(c) - lam, exact(0)) / q,
    }
    return Problem(
        question=f"For the centred column $z = {tex(z)}$ and centred target "
        rf"$y_c = {tex(y_c)}$, find the lasso slope with $\lambda = {lam}$.",
        given={"z": z, "y_c": y_c, "lam": lam},
        parts=[ask.number("slope", kept / q, slips=slips)],
        steps=[
            rf"First, $z^\top y_c = {products(z, y_c)} = {c}$.",
            rf"Move it towards zero by $\lambda/2 = {half}$, stopping at zero. That "
            f"leaves ${kept}$.",
            rf"Divide by $z^\top z = {q}$ to get ${kept / q}$.",
        ],
    )
