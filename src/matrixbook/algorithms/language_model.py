"""Run SmolLM2-135M on the chapter's own forward pass, with its input checked."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from matrixbook.algorithms.model_files import Model, as_tokens, read_model
from matrixbook.arrays import Array
from matrixbook.arrays.arguments import as_count, as_flag, as_number
from matrixbook.model_download import download
from matrixbook.plain.language_model import Cache, pick, read_out, transform_more

__all__ = ["Model", "generate", "load_model", "logits"]

# Tokens read at once. All 8,192 together would need 2.4 GB for each table of scores.
BLOCK = 256


def load_model(folder: str | os.PathLike[str] | None = None) -> Model:
    """Return SmolLM2-135M, downloading its 270 MB the first time.

    With a `folder` that holds config.json, tokenizer.json and model.safetensors, read
    those instead, and use no network.
    """
    if folder is None:
        return read_model(download())
    if not isinstance(folder, str | os.PathLike):
        raise ValueError(f"folder must be a path, not {folder!r}")
    return read_model(Path(folder).expanduser())


def logits(model: Model, tokens: Iterable[int]) -> Array:
    """Return float32 scores, (tokens, vocabulary). Row i scores the token after i."""
    _check_model(model)
    ids = as_tokens(tokens, len(model.E))
    if not ids:
        raise ValueError("tokens is empty, and the model needs at least one")
    if len(ids) > model.context:
        raise ValueError(
            f"there are {len(ids)} tokens, but the model's context is {model.context}"
        )
    return _scores(model, _read(model, ids, {}))


def generate(
    model: Model,
    prompt: str,
    n: int,
    *,
    temperature: float = 0.7,
    top_k: int = 40,
    seed: int = 0,
    cache: bool = True,
) -> str:
    """Return what the model writes after `prompt`: n tokens, unless it ends the text.

    Each is drawn from the `top_k` likeliest. At temperature 0 it is the likeliest.
    `cache=False` reads the whole text again for each token, to the same end.
    The bytes of a character that it does not finish are left out.
    """
    _check_model(model)
    n = as_count(n, "n", 0)
    temperature = as_number(temperature, "temperature", least=0)
    top_k = as_count(top_k, "top_k", 1)
    rng = np.random.default_rng(as_count(seed, "seed", 0))
    cache = as_flag(cache, "cache")
    tokens = _prompt_tokens(model, prompt, n)

    written: list[int] = []
    kept: Cache = {}
    for _ in range(n):
        if cache:
            X = _read(model, written[-1:] or tokens, kept)
        else:
            X = _read(model, tokens + written, {})
        z = _scores(model, X[-1])
        # At a tiny temperature the others may fall to -inf, but the best stays at 0.
        with np.errstate(over="ignore"):
            token = pick(z - z.max(), temperature, top_k, rng)
        if token in model.stops:
            break
        written.append(token)
    # A token may hold part of a character, which is decoded as the replacement mark.
    return model.decode(written).replace("\ufffd", "")


def _check_model(model: object) -> None:
    if not isinstance(model, Model):
        raise ValueError(
            f"model must come from load_model(), but is a {type(model).__name__}"
        )


def _prompt_tokens(model: Model, prompt: str, n: int) -> list[int]:
    if not isinstance(prompt, str):
        raise ValueError(f"prompt must be a string, not {type(prompt).__name__}")
    tokens = model.encode(prompt)
    if not tokens:
        raise ValueError("prompt is empty, and the model needs a token to continue")
    if len(tokens) + n > model.context:
        raise ValueError(
            f"the prompt's {len(tokens)} tokens and {n} new ones are more than the "
            f"model's context of {model.context}. Shorten the prompt, or lower n"
        )
    return tokens


def _read(model: Model, tokens: list[int], cache: Cache) -> Array:
    blocks = (tokens[i : i + BLOCK] for i in range(0, len(tokens), BLOCK))
    return np.vstack([transform_more(model, block, cache) for block in blocks])


def _scores(model: Model, X: Array) -> Array:
    if not np.isfinite(X).all():
        raise ValueError("the model gave NaN or infinity. Were its weights changed?")
    return read_out(model, X)
