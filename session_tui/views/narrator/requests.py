"""The words for what waits for a person, and for how it is answered."""

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.text import listed
from session_tui.views.narrator.wording import Phrasing, bracketed, does, led, owns, whom, written


def _asked(deed: Deed) -> str:
    how = " in secret" if deed.how == "blind" else ""
    return f"is asked to roll {deed.name}{how}{led(' ', written(deed, 'target'))}{bracketed(written(deed, 'threat'))}"


PHRASINGS: dict[Act, Phrasing] = {
    "asked": does(_asked, "note"),
    "asked-jointly": does(
        lambda d: f"asks {whom(d)} to {'roll against them' if d.how == 'oppose' else 'give aid'}", "note"
    ),
    "typed": Phrasing(lambda d: f"{d.who.name}'s player typed {' '.join(d.names)}", "detail"),
    "dice-unused": Phrasing(lambda d: f"No roll could take the {listed(d.names)} that was typed", "detail"),
    "accepted": Phrasing(lambda d: f"The GM accepts {d.who.name}'s proposal"),
    "declined": owns("proposal is declined"),
    "excused": does("need not roll"),
    "refused-jointly": does(lambda d: f"does not roll with {whom(d)}, so nothing is rolled"),
    "hit-dropped": Phrasing(lambda d: f"A hit on {d.who.name} does nothing"),
    "kept-pool": does(lambda d: f"keeps their {d.name}"),
}
