"""A row of the planner, as plain data."""

from session_tui.text import percent
from session_tui.views.model import View


class PlanOption(View, frozen=True, kw_only=True):
    """One way to go about a task: a row of the planner."""

    label: str
    words: str
    """What to add to the task's line, in place of any take10, aid= and ease= that it has."""
    target: str
    chance: float
    """That one attempt succeeds."""
    ruin: float | None
    """The chance of a mishap before it is done."""
    length: int
    expected: float | None
    """Seconds of work, going on at once after any mishap. None if never, or too long to count."""
    sure: int | None
    """The clock by which it is 90% sure."""
    earnings: float | None
    cells: tuple[str, ...]
    """The same as text, under the planner's HEADINGS."""
    deadline: str = ""
    """For the GM: the next reminder or secret work, with its date, if there is any."""
    in_time: float | None = None
    """The chance that it is done by then. None if that is too long to count."""
    cost: float = 0
    """Of materials and ingredients if nothing is wasted. This and the next three are in the smallest coin."""
    waste: float = 0
    profit: float | None = None
    """A day, from wages or from selling what it makes. None if it brings neither."""
    wages: float = 0
    """A day, at the worker's best-paid plain work."""
    money_cells: tuple[str, ...] = ()
    """Under MONEY_HEADINGS. Empty where no coin is involved."""

    @property
    def in_time_cell(self) -> str:
        return "" if not self.deadline else "?" if self.in_time is None else percent(self.in_time)
