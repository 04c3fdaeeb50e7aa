"""The one error that the product raises on purpose."""


class KnightsTrialError(ValueError):
    """Bad input or a refused request. The message is for the user: where, what, and how to mend it."""
