"""How a campaign names its days: months, weeks, festivals, leap years, moons and named days."""

from msgspec import field

from session_tui.rules.model.base import Rule


class Festival(Rule, frozen=True, kw_only=True):
    """Days that stand between two months and belong to neither."""

    after: str = ""
    """The month that it follows. With none, it opens the year."""
    days: int = 1
    """With 0, it comes only in the years in which a leap rule gives it days."""
    in_week: bool = False
    """Whether its days have weekdays. If not, the week waits for it."""


class Leap(Rule, frozen=True, kw_only=True):
    """Days that a month or a festival gains in some years."""

    month: str
    """The month or festival that gains them."""
    every: tuple[int, ...] = (4,)
    """The years that gain them are multiples of one of these."""
    but_not: tuple[int, ...] = field(default=(), name="except")
    """Of all the numbers that divide a year, the largest decides: every [4, 400] except [100]."""
    year: int = 0
    """The year from which those are counted."""
    days: int = 1
    """How many it gains."""

    def falls_in(self, year: int) -> bool:
        dividing = (period for period in (*self.every, *self.but_not) if (year - self.year) % period == 0)
        return max(dividing, default=0) in self.every


class Moon(Rule, frozen=True, kw_only=True):
    """A moon, which goes through its phases at an even pace."""

    cycle: float
    """The days from one full moon to the next."""
    full: float = 0
    """How many days after the campaign's first it is full."""
    secret: bool = False
    """Only the GM sees it."""


class NamedDay(Rule, frozen=True, kw_only=True):
    """A feast or an event on an ordinary date."""

    name: str
    day: int = 1
    """Its day of the month."""
    month: str = ""
    """With none, it comes every month."""
    year: int | None = None
    """With none, it comes every year."""
    secret: bool = False
    """Only the GM sees it."""


class Calendar(Rule, frozen=True, kw_only=True):
    """How a campaign names its days, and the date of its first. Without months, days are only counted."""

    months: dict[str, int] = {}
    """Each month's name and number of days."""
    weekdays: tuple[str, ...] = ()
    """Their names, in order."""
    weekday: str = ""
    """That of the campaign's first day, if not the first of `weekdays`."""
    day: int = 1
    """The day of the month on which the campaign begins."""
    month: str = ""
    """The month in which it begins, if not the first."""
    year: int = 1
    """The year in which it begins."""
    week_restarts: bool = False
    """Whether every month begins on the first weekday."""
    festivals: dict[str, Festival] = {}
    leaps: tuple[Leap, ...] = ()
    moons: dict[str, Moon] = {}
    events: tuple[NamedDay, ...] = ()

    def parts(self, year: int | None = None) -> dict[str, int]:
        """The months and festivals in order, each with its days in that year, or else with no leap days."""
        parts = dict(self.months)
        if self.festivals:
            place = {month: index for index, month in enumerate(self.months)}
            place |= {name: place.get(each.after, -1) for name, each in self.festivals.items()}
            parts |= {name: each.days for name, each in self.festivals.items()}
            parts = {name: parts[name] for name in sorted(parts, key=place.__getitem__)}
        for leap in self.leaps:
            if year is not None and leap.falls_in(year):
                parts[leap.month] += leap.days
        return parts

    def longest(self, part: str) -> int:
        """The days of a month or a festival with all its leap days."""
        usual = self.festivals[part].days if part in self.festivals else self.months[part]
        return usual + sum(leap.days for leap in self.leaps if leap.month == part)

    @property
    def first_month(self) -> str:
        """The month or festival in which the campaign begins."""
        return self.month or next(iter(self.months), "")
