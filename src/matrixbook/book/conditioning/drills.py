"""Drills on rounding, error bounds and Householder reflections."""

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    exact,
    frac,
    inverse,
    kind,
    norm,
    products,
    tex,
)


@kind("A three-digit computer")
def short_arithmetic(dice: Dice) -> Problem:
    a, b = 10 * dice.integer(120, 880), dice.integer(11, 49)
    c = a - 10 * dice.integer(0, 4)
    dice.require(b % 5 != 0)
    stored, true = (a + b + 5) // 10 * 10, a + b - c
    found = stored - c
    error = frac(abs(found - true), true)
    result_slips = {
        "That is the exact answer. Round the sum before you subtract.": true,
        "Round to the nearest. Do not just drop a digit.": (a + b) // 10 * 10 - c,
    }
    error_slips = {
        "Divide the error by the exact answer.": abs(found - true),
        "Divide by the exact answer, not the computed one.": error * true / found,
    }
    return Problem(
        question="A computer rounds every result to three significant digits. What "
        f"does it get for $({a} + {b}) - {c}$, and what is the relative error?",
        given={"a": a, "b": b, "c": c},
        parts=[
            ask.number("result", found, slips=result_slips),
            ask.number("relative error", error, slips=error_slips),
        ],
        steps=[
            f"The sum is ${a + b}$, which rounds to ${stored}$.",
            f"Then ${stored} - {c} = {found}$, which needs no rounding.",
            f"The exact answer is ${true}$, so the relative error is "
            rf"$$\frac{{|{found} - {true}|}}{{{true}}} = {error}.$$",
        ],
    )


@kind("The perturbation bound")
def perturbation_bound(dice: Dice) -> Problem:
    low, kappa = dice.choice([2, 4, 5, 10]), dice.choice([10, 20, 30, 40, 50, 80])
    high, size = low * kappa, frac(1, dice.choice([2, 5, 10, 20]))
    middle = low * dice.integer(2, 8)
    bound = kappa * size / high
    kappa_slips = {
        "Divide by the smallest singular value.": frac(high, middle),
        "The largest singular value goes on top.": frac(1, kappa),
    }
    bound_slips = {
        r"That is the relative change in $A$. Multiply it by $\kappa$.": size / high,
        r"Make the change relative first: divide by $\sigma_1$.": kappa * size,
    }
    return Problem(
        question=rf"A $3 \times 3$ matrix $A$ has the singular values ${high}$, "
        rf"${middle}$ and ${low}$. It is stored with an error $E$, where "
        rf"$\lVert E \rVert_2 = {size}$. Find $\kappa$, and the bound on the relative "
        "error in the solution of $Ax = b$.",
        given={"s": exact([high, middle, low]), "size": size},
        parts=[
            ask.number(r"$\kappa$", kappa, slips=kappa_slips),
            ask.number("bound", bound, slips=bound_slips),
        ],
        steps=[
            rf"$\kappa = {high} / {low} = {kappa}$.",
            rf"$\lVert A \rVert_2 = {high}$, so the relative change in $A$ is "
            rf"${size} \div {high} = {size / high}$.",
            rf"The bound is ${kappa} \cdot {size / high} = {bound}$.",
        ],
    )


@kind("A backward error")
def backward_error(dice: Dice) -> Problem:
    A, b = dice.unimodular(2, largest=4), dice.pythagorean(2)
    r = exact(dice.shuffled([0, dice.integer(-2, 2, zero=False)]))
    x = inverse(A) @ (b - r)
    dice.require(0 < abs(x).max() <= 12)
    error = norm(r) / norm(b)
    residual_slips = {
        r"The residual is $b - A\hat x$, in that order.": -r,
        r"That is $A\hat x$. Subtract it from $b$.": A @ x,
    }
    error_slips = {
        "Divide by the length of $b$.": norm(r),
        "Use the lengths, not their squares.": error**2,
    }
    return Problem(
        question=rf"A solver returns $\hat x = {tex(x)}$ for $Ax = b$, where "
        rf"$$A = {tex(A)}, \quad b = {tex(b)}.$$ Find the residual, and the backward "
        "error as a relative change in $b$.",
        given={"A": A, "b": b, "x": x},
        parts=[
            ask.vector("$r$", r, slips=residual_slips),
            ask.number("backward error", error, slips=error_slips),
        ],
        steps=[
            rf"$A\hat x = {tex(A @ x)}$, so $r = b - A\hat x = {tex(r)}$.",
            rf"The lengths are $\lVert r \rVert = {norm(r)}$ and "
            rf"$\lVert b \rVert = {norm(b)}$.",
            f"Their ratio is ${error}$.",
        ],
    )


@kind("Predicting the digits")
def digits_left(dice: Dice) -> Problem:
    kept = dice.choice([7, 16])
    lost, bottom = dice.integer(1, kept - 2 - kept // 4), dice.integer(-4, 3)
    stable, normal = kept - lost, max(kept - 2 * lost, 0)
    stable_slips = {"That is the number of digits lost. How many are left?": lost}
    normal_slips = {
        r"The normal equations square $\kappa$.": stable,
        r"Squaring $\kappa$ doubles its exponent.": max(kept - lost**2, 0),
        "A count of correct digits stops at 0.": kept - 2 * lost,
    }
    return Problem(
        question=f"The singular values of $X$ run from $10^{{{bottom + lost}}}$ down "
        f"to $10^{{{bottom}}}$, and the fit is nearly perfect. With {kept}-digit "
        "arithmetic, about how many digits of the coefficients will a backward stable "
        "method get right? And the normal equations?",
        given={"kept": kept, "top": bottom + lost, "bottom": bottom},
        parts=[
            ask.number("stable method", stable, slips=stable_slips),
            ask.number("normal equations", normal, slips=normal_slips),
        ],
        steps=[
            rf"$\kappa = 10^{{{bottom + lost}}} / 10^{{{bottom}}} = 10^{{{lost}}}$.",
            f"A stable method keeps about ${kept} - {lost} = {stable}$.",
            rf"The normal equations face $\kappa^2 = 10^{{{2 * lost}}}$. They lose "
            f"{2 * lost} digits, and have {normal or 'none'} left.",
        ],
    )


@kind("A Householder reflection")
def reflection(dice: Dice) -> Problem:
    n = dice.choice([2, 3, 3])
    a, x = dice.pythagorean(n), dice.vector(n, -5, 5)
    dice.require(a[0] != 0 and norm(a) <= 9)
    shift = exact([norm(a) if a[0] > 0 else -norm(a)] + [0] * (n - 1))
    v = a + shift
    amount = 2 * (v @ x) / (v @ v)
    image = x - amount * v
    dice.require(amount != 0 and all(entry.is_integer for entry in image))
    v_slips = {
        "That is the near side. Move the first entry away from zero.": a - shift,
        "Only the first entry changes.": a + shift[0],
    }
    image_slips = {
        "Subtract the projection twice, not once.": x - amount * v / 2,
        "Subtract the multiple of $v$.": x + amount * v,
    }
    return Problem(
        question="Find the vector $v$ that Householder's method uses for the column "
        f"$a = {tex(a)}$, without rescaling it. Then reflect $x = {tex(x)}$.",
        given={"a": a, "x": x},
        parts=[
            ask.vector("$v$", v, slips=v_slips),
            ask.vector("$Hx$", image, slips=image_slips),
        ],
        steps=[
            rf"$\lVert a \rVert = {norm(a)}$. Move the first entry that much farther "
            f"from zero: $v = {tex(v)}$.",
            rf"$v^\top v = {v @ v}$, and $v^\top x = {products(v, x)} = {v @ x}$.",
            rf"Twice their ratio is $2 \cdot {bracket(v @ x)} / {v @ v} = {amount}$, "
            f"and that multiple of $v$ is ${tex(amount * v)}$.",
            f"Subtract it from $x$: $Hx = {tex(image)}$.",
        ],
    )
