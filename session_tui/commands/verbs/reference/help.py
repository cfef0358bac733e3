"""The commands that a newcomer needs first: how to get help, and how to leave."""

from typing import Annotated, NamedTuple

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.scope import Scope
from session_tui.game.seat import Seat
from session_tui.grammar.kinds import Named, OrWord
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context

_ALL = "all"

GENERAL_HELP = (
    ("mira dex 15", "A line that starts with a name is a check; gob2 -7 is damage, and gob2 shaken 3r an effect."),
    ("gob2  A,B  party  gob*", "The start of a name, or any word of it, is enough. Commas and * name several."),
    ("die=14,3  total=17", "Real dice, in the order of the rolls, or a total as it was called out."),
    ("3r 10m 2h 3d 2w 1mo", "Times. They add up, as in 1d12h, and dice go in brackets: (1d4)r."),
)


GM_HELP = (
    ("force", "Overrule a refusal that comes from the game's rules."),
    ("secret", "Keep a roll, effect, task or contest from the players."),
)


class Basic(NamedTuple):
    """One of the first things to learn: a line that works in every ruleset, and what it does."""

    line: str
    meaning: str


_FIGHT = "A fight (tab 2)"
GM_BASICS: dict[str, tuple[Basic, ...]] = {
    "A party (tab 1)": (
        Basic("add Mira level=3 hp=20", "Add a player character"),
        Basic("npc Goblin x3 +1 hp=7", "Add three foes who roll at +1"),
        Basic("mira dex 15", "Roll a skill or ability against 15"),
    ),
    _FIGHT: (
        Basic("fight", "Roll initiative and begin"),
        Basic("attack Mira gob1", "Attack Goblin 1"),
        Basic("gob1 -4", "Deal 4 damage"),
        Basic("effect gob1 Dazed -2 3r", "Give −2 to all rolls for three rounds"),
        Basic("next", "Pass the turn"),
        Basic("end", "End the fight"),
    ),
    "A task (tab 3)": (
        Basic("task Dig Mira str 10 time=1d", "Start work that takes a day"),
        Basic("advance 1w", "Pass a week, and roll the work"),
        Basic("undo", "Take back any change"),
    ),
}


PLAYER_BASICS: dict[str, tuple[Basic, ...]] = {
    "To begin with": (
        Basic("roll dex", "Roll a skill or an ability"),
        Basic("attack gob1", "Attack Goblin 1, in your turn"),
        Basic("next", "End your turn"),
        Basic("say Hello", "Speak to the table"),
    ),
}


def basics_for(seat: Seat) -> dict[str, tuple[Basic, ...]]:
    return GM_BASICS if seat.is_gm else PLAYER_BASICS if seat.role == "player" else {}


class VerbNamed(Named[Scope, str]):
    """A verb that this seat can use."""

    usage, what, noun = "VERB", "a command", "command"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        allowed = [
            verb
            for verbs in at.scope.sections.values()
            for verb in verbs
            if verb.allows(at.scope.seat, at.scope.has_folder)
        ]
        return Lexicon(
            ((verb.name, verb.name) for verb in allowed),
            ((alias, verb.name) for verb in allowed for alias in verb.aliases),
        )


@verb("help", "help task", access="anyone", aliases=("?",), free_text=True)
class ShowHelp(Command, frozen=True, kw_only=True):
    """Show the basics and list the commands, or explain one. help all says what each does."""

    topic: Annotated[str, OrWord(VerbNamed(), all=_ALL)] = ""

    def run(self, call: Call) -> None:
        sections = {
            title: [each for each in verbs if each.allows(call.seat, call.scope.has_folder)]
            for title, verbs in call.scope.sections.items()
        }
        if chosen := next((each for verbs in sections.values() for each in verbs if each.name == self.topic), None):
            for usage in chosen.usages:
                call.show(usage, "heading")
            call.show(f"{chosen.summary} {chosen.details}".strip())
            if example := chosen.example_in(call.rules):
                call.show(f"For example: {example}", "detail")
            return
        if self.topic:
            rows = {title: [(each.name, each.summary) for each in verbs] for title, verbs in sections.items() if verbs}
        else:
            rows = {
                title: [(each.line, each.meaning) for each in part] for title, part in basics_for(call.seat).items()
            }
            if call.seat.is_gm and (wounds := list(call.rules.health.wounds)):
                rows[_FIGHT].insert(2, (f"gob1 {wounds[0]}", "Inflict a wound. Hit points are optional in this game"))
            rows["The rest: help NAME explains one, and help all every one"] = [
                (title, " ".join(each.name for each in verbs)) for title, verbs in sections.items() if verbs
            ]
        rows["On any line"] = [*GENERAL_HELP, *(GM_HELP if call.seat.is_gm else ())]
        for title, section in () if call.previewing else rows.items():
            call.show(title, "heading")
            call.show_rows(section)


@verb("exit", access="anyone", aliases=("quit",))
class Exit(Command, frozen=True, kw_only=True):
    """Leave the table, or end a script. Everything is already saved."""

    def run(self, call: Call) -> None:
        call.reply.leave = True
