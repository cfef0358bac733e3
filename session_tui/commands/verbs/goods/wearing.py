"""The command that puts things on and takes them off."""

from itertools import product
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.held_things import HeldName
from session_tui.commands.parameters.people import OR_ONLY_OWN, Characters
from session_tui.commands.parameters.things import MAX_THINGS, WhichStack
from session_tui.errors import Refusal
from session_tui.game.characters import wearing
from session_tui.game.goods import choosing
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.plans.legality import cannot_act
from session_tui.grammar.declaring import Label
from session_tui.grammar.kinds import Flag, Several


@verb("wear", "wear Mira Chain Mail, Shield", aliases=("attune", "equip"), access="players")
class WearThings(Command, frozen=True, kw_only=True):
    """Put on things that are held, or attune to them. With none, take them off.

    Armor, shields and many magic items count only while they are worn. A typed AC is taken to include them. New armor
    replaces the old.
    """

    who: Annotated[Characters, OR_ONLY_OWN]
    names: Annotated[tuple[str, ...], Several(HeldName(), MAX_THINGS, "ITEM, ITEM..."), Label("Items")]
    number: WhichStack = None
    is_removed: Annotated[bool, Flag("none"), Label("Take off")] = False

    def _stack(self, who: Character, name: str) -> Item:
        stacks = choosing.held_stacks(who, name, False, False)
        if not self.is_removed and any(each.worn for each in stacks) and not self.number:
            raise Refusal(f"{who.name} already wears {name}.")
        stacks = [choosing.numbered_stack(who, stacks[0], self.number)] if self.number else stacks
        if stack := next((each for each in stacks if each.worn == self.is_removed), None):
            return stack
        raise Refusal(f"{who.name} {'does not wear' if self.is_removed else 'already wears'} {name}.")

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        if self.number and self.names[1:]:
            raise Refusal(f"#{self.number} picks one stack, so name one item with it.")
        for who, name in product(self.who, self.names):
            wearer = call.tx.character(who)
            if not call.seat.is_gm:
                call.tx.insist(cannot_act(call.rules, wearer, for_gm=False))
                wearer = call.known.characters[who]
            (wearing.take_off if self.is_removed else wearing.put_on)(call.tx, who, self._stack(wearer, name))
