"""The command that changes a running campaign's rules."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed
from session_tui.game.requests import outdated
from session_tui.game.sheets.skills import is_in_rules
from session_tui.grammar.own_words import UnquotedText
from session_tui.rules import load
from session_tui.rules.model import Ruleset
from session_tui.text import listed


@verb("rules reload", access="files", free_text=True)
class ReloadRules(Command, frozen=True, kw_only=True):
    """rules reload reads the ruleset's file again. With a file or a shipped ruleset's name, it changes over to that.

    No sheet loses anything, and undo goes back.
    """

    source: Annotated[str, UnquotedText("a ruleset's file or name", "FILE")] = ""

    def run(self, call: Call) -> None:
        state, campaign, source = call.tx.state, call.services.campaign, self.source
        if not source and state.ruleset in load.SHIPPED:
            raise Refusal(f"{call.rules.name} is shipped and always current. To use your own file: rules reload FILE")
        call.forecast(f"Load the rules from {source or 'their file'}.")

        def reload(world: World) -> None:
            if source.lower() in load.SHIPPED:
                state.ruleset, new = source.lower(), load.load_shipped(source.lower())
            else:
                path = source or call.scope.files.recalled(campaign.rules_file() or "")
                if not path and call.scope.has_folder:
                    raise Refusal("These rules were not read from the server's folder. Name a file: rules reload FILE")
                if not path:
                    raise Refusal("These rules were read from a file on another machine. Name it: rules reload FILE")
                bundle = world.read_ruleset(call.scope.files.source(path, (".yaml", ".yml")))
                new = load.build(bundle)
                state.ruleset = call.tx.shelve(load.portable(bundle))
                call.after_save.append(lambda _: campaign.remember_rules_file(bundle.source))
            outdated.drop_broken(call.tx, new)
            _warn_of_orphans(call, new)
            call.tx.record(Deed("rules-loaded", name=new.name))

        call.when_sent.append(reload)


def _warn_of_orphans(call: Call, new: Ruleset) -> None:
    state = call.tx.state
    ranked = {key.partition("/")[0] for who in state.characters.values() for key in who.ranks}
    if lost := sorted(key for key in ranked if new.rollable(key) is None):
        call.tx.warn(f"The rules no longer have {listed(lost)}. Sheets keep those ranks.")
    if stuck := [task.title for task in state.tasks.values() if task.is_open and not is_in_rules(new, task.check)]:
        call.tx.warn(f"{listed(stuck)} will stall, as the rules no longer have the skill or use.")
    if new.abilities.are_scores != call.rules.abilities.are_scores:
        call.tx.warn(
            f"Abilities are now read as {'scores' if new.abilities.are_scores else 'modifiers'}. Check each sheet."
        )
