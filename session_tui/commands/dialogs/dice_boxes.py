"""The boxes of a dialog for real dice: one for each die that the deed would roll."""

from collections import Counter
from collections.abc import Sequence

from session_tui.commands.scope import Scope
from session_tui.dice.cup import PlacedDie, Typed
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.asking import Asking
from session_tui.grammar.readers import whole_number

MAX_BOXES = 40
MAX_UP_FRONT = 16
"""More dice than this, such as the hit dice of a whole encounter, go under More."""


def ask_for_faces(at: Asking[Scope], dice: Sequence[PlacedDie]) -> tuple[Typed, ...]:
    """Each face names its die, so one that is left empty or never rolled moves no other."""
    dice, people, faces = dice[:MAX_BOXES], at.scope.known.characters, []
    alike = Counter(die._replace(number=0) for die in dice)
    several_roll, several_attacks = len({die.owner for die in dice} - {""}) > 1, any(die.attack for die in dice)
    for die in dice:
        owner = people[CharacterId(die.owner)].name if several_roll and die.owner in people else ""
        label = " ".join(filter(None, [owner, die.purpose, f"d{die.sides}"]))
        label += f" no. {die.number}" if alike[die._replace(number=0)] > 1 else ""
        label += f", attack {die.attack + 1}" if several_attacks else ""
        label = label[0].upper() + label[1:] if die.purpose else label
        place = at.part(f"die.{die.owner}.{die.place}", label, folded=len(dice) > MAX_UP_FRONT)
        if text := place.text(control="die"):
            with place.refusals():
                faces.append(Typed(whole_number(text, f"A d{die.sides}", 1, die.sides), die.owner or None, die.place))
    return tuple(faces)
