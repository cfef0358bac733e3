"""The exceptions that are meant for a person to read."""


class Refusal(Exception):
    """Something was asked that cannot be done. The message says why and what to do; nothing has changed."""


class Incomplete(Refusal):
    """A line is right so far, but more has to be typed."""
