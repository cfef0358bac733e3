"""The exceptions that are meant for a person to read."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something was asked that cannot be done. The message says why and what to do; nothing has changed."""

    def __init__(self, cause: str, additions: Iterable[str] = (), lines: Iterable[str] = (), advice: str = "") -> None:
        super().__init__(f"{cause} {advice}" if advice else cause)
        self.cause, self.advice = cause, advice
        """The advice says what to type, so it is only for the prompt and for scripts."""
        self.additions = tuple(additions)
        """The words that the message advises adding to the line, such as force or price=."""
        self.lines = tuple(lines)
        """Whole lines that may have been meant. Only those that would be accepted are suggested."""


class Incomplete(Refusal):
    """A line is right so far, but more has to be typed."""


class Astray(Refusal):
    """A line has a word that fits nothing. Its advice only points to help, so a line to type can take its place."""


class Missing(Refusal):
    """Something that the save refers to is not among the campaign's files. It may be on its way, or lost."""
