"""The one error that a person is meant to read."""


class InputError(ValueError):
    """A mistake in what a person gave us. The message names the place and the cause."""
