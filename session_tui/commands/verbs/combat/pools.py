"""Commands that give someone a pool, such as spell slots or charges, and change or list it."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.definitions import POOL_NAME
from session_tui.commands.parameters.people import (
    OR_ONLY_OWN,
    Characters,
)
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.powers import Pool
from session_tui.game.powers import pools
from session_tui.game.powers.notation import MAX_POOL, PoolTerms
from session_tui.grammar.declaring import Label
from session_tui.grammar.kinds import OrWord, Signed
from session_tui.structs import replace
from session_tui.views import powers


def _give(call: Call, who: Character, new: Pool) -> None:
    """One that says nothing of what refills it is refilled as before, or as the ruleset says."""
    rules, old = call.rules, pools.named(call.rules, who, new.name)
    if old and not (new.per or new.recharge):
        new = replace(new, per=old.per, recharge=old.recharge)
    elif not (new.per or new.recharge) and (rule := pools.rule_of(rules, new.name)):
        new = replace(new, per=rule.per)
    after = call.tx.update(pools.with_pool(rules, who, new))
    was = powers.pool_text(rules, who, old) if old else None
    now = powers.pool_text(rules, after, new) if new.size else None
    call.tx.record(Deed("pool-set", actor(who), name=pools.title(call.rules, new.name), shifts=(Shift("", was, now),)))


@verb("pool", "pool Teth Charges 3", aliases=("pools",))
class GivePool(Command, frozen=True, kw_only=True):
    """Give something to count, such as spell slots or charges. use spends one.

    per= says what refills it: a rest, day, fight or turn.
    """

    who: Characters
    name: Annotated[str, POOL_NAME]
    terms: PoolTerms

    def run(self, call: Call) -> None:
        for who in map(call.tx.character, self.who):
            _give(call, who, self.terms.pool(self.name))


@verb("pool")
class AdjustPool(Command, frozen=True, kw_only=True):
    """+N gives some back, and none removes it."""

    who: Characters
    name: Annotated[str, POOL_NAME]
    change: Annotated[
        int | None, OrWord(Signed(MAX_POOL), none=None).labelled(none="Remove the pool"), Label("Add or take away")
    ]

    def run(self, call: Call) -> None:
        for who in map(call.tx.character, self.who):
            pool = pools.required(call.rules, who, self.name)
            if self.change is None:
                _give(call, who, Pool(name=self.name, size=0))
            else:
                pools.change(call.tx, who.id, pool, self.change, always_aloud=True)


@verb("pool", access="players")
class ListPools(Command, frozen=True, kw_only=True):
    """With no name, this lists them."""

    who: Annotated[Characters, OR_ONLY_OWN]

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        people = [call.known.characters[who] for who in self.who]
        rows = [(f"{who.name} · {v.name}", v.text) for who in people for v in powers.pool_views(call.rules, who)]
        call.show_rows(rows, if_none="There are no pools.")
