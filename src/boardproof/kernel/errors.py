"""The ways in which a request can fail, kept apart so that callers can tell them apart."""


class BoardproofError(Exception):
    """The root of every error that boardproof raises on purpose."""


class BadInput(BoardproofError):
    """A problem, question or file is malformed. The message names the place and the cause."""


class OverLimit(BadInput):
    """The input is well formed as far as it was read, but larger than a limit allows."""


class Rejected(BoardproofError):
    """The evidence does not establish the claim."""
