"""The one error that a person is meant to read."""

from collections.abc import Iterable


class InputError(ValueError):
    """A mistake in what a person gave us. The message names the place and the cause."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a mistyped word may have been meant to be."""
    from difflib import get_close_matches  # seldom needed, and memory is short

    return next(iter(get_close_matches(word[:40], list(known), n=1)), None)
