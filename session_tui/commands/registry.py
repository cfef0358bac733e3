"""Every verb, by section. The parser, completion, the palette, help and the docs all read this."""

from collections.abc import Mapping
from types import MappingProxyType, ModuleType

from session_tui.commands.verb import Verb
from session_tui.commands.verbs.bestiary import encounters, entries
from session_tui.commands.verbs.characters import effects, health, party, sheets
from session_tui.commands.verbs.combat import attacks, fights, powers
from session_tui.commands.verbs.downtime import living, recipes, tasks, time
from session_tui.commands.verbs.files import exporting, importing
from session_tui.commands.verbs.goods import accounts, dealing
from session_tui.commands.verbs.rolling import checks, contests, dice, odds, requests
from session_tui.commands.verbs.story import handouts, log, pages, random_tables, scenes, search, undoing
from session_tui.commands.verbs.table import dropping, help, hosting, reference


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
        "Attacks and spells": _verbs_in(attacks, powers),
        "Tasks": _verbs_in(tasks, recipes),
        "Living and travelling": _verbs_in(living),
        "Time": _verbs_in(time),
        "The notebook": _verbs_in(pages, handouts, random_tables, search, scenes),
        "The log": _verbs_in(undoing, log),
        "Looking things up": _verbs_in(reference, help),
        "Hosting": _verbs_in(hosting),
        "Requests": _verbs_in(requests, dropping),
        "Files": _verbs_in(importing, exporting),
        "The bestiary": _verbs_in(entries, encounters),
    }
)
VERBS: Mapping[str, Verb] = MappingProxyType(
    {name: verb for verbs in SECTIONS.values() for verb in verbs for name in (verb.name, *verb.aliases)}
)
