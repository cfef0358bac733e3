"""Every verb, by section. The parser, completion, the palette, help and the docs all read this."""

from collections.abc import Mapping
from types import MappingProxyType, ModuleType

from session_tui.commands.verb import Verb
from session_tui.commands.verbs.bestiary import encounters, entries
from session_tui.commands.verbs.characters import effects, health, party, sheets
from session_tui.commands.verbs.combat import attacks, fights, pools, powers
from session_tui.commands.verbs.downtime import calendar, clock, living, recipes, routines, tasks
from session_tui.commands.verbs.files import exporting, importing
from session_tui.commands.verbs.goods import accounts, dealing
from session_tui.commands.verbs.hosting import invites, listening
from session_tui.commands.verbs.reference import help, lookups
from session_tui.commands.verbs.requests import answering, dropping
from session_tui.commands.verbs.rolling import checks, contests, dice, odds
from session_tui.commands.verbs.story import (
    handouts,
    log,
    messages,
    pages,
    random_tables,
    recap,
    scenes,
    search,
    undoing,
)


def _verbs_in(*modules: ModuleType) -> tuple[Verb, ...]:
    return tuple(value for module in modules for value in vars(module).values() if isinstance(value, Verb))


SECTIONS: Mapping[str, tuple[Verb, ...]] = MappingProxyType(
    {
        "Party": _verbs_in(party, sheets),
        "Health": _verbs_in(health),
        "Effects": _verbs_in(effects),
        "Money and things": _verbs_in(dealing, accounts),
        "Checks": _verbs_in(checks, odds),
        "Dice": _verbs_in(dice),
        "Contests": _verbs_in(contests),
        "Fights": _verbs_in(fights),
        "Attacks and spells": _verbs_in(attacks, powers, pools),
        "Tasks": _verbs_in(tasks, recipes),
        "Living and travelling": _verbs_in(routines, living),
        "Time": _verbs_in(clock, calendar),
        "The notebook": _verbs_in(pages, handouts, random_tables, search, scenes, recap),
        "The log": _verbs_in(undoing, log, messages),
        "Looking things up": _verbs_in(lookups, help),
        "Hosting": _verbs_in(listening, invites),
        "Requests": _verbs_in(answering, dropping),
        "Files": _verbs_in(importing, exporting),
        "The bestiary": _verbs_in(entries, encounters),
    }
)
VERBS: Mapping[str, Verb] = MappingProxyType(
    {name: verb for verbs in SECTIONS.values() for verb in verbs for name in (verb.name, *verb.aliases)}
)
