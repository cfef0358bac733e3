"""The one exception that is meant for a person to read."""


class Refusal(Exception):
    """Something was asked that cannot be done. The message says why and what to do; nothing has changed."""
