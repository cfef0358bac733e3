"""Every verb, by section. The parser, completion, the palette, help and the docs all read this."""

from collections.abc import Mapping
from types import MappingProxyType, ModuleType

from session_tui.commands.verb import Verb
from session_tui.commands.verbs import (
    attacks,
    bestiary,
    checks,
    contests,
    dice,
    effects,
    exporting,
    fights,
    goods,
    health,
    hosting,
    importing,
    living,
    log,
    notebook,
    party,
    powers,
    recipes,
    reference,
    requests,
    scenes,
    tasks,
    time,
)


def _verbs_in(module: ModuleType) -> tuple[Verb, ...]:
    return tuple(value for value in vars(module).values() if isinstance(value, Verb))


SECTIONS: Mapping[str, tuple[Verb, ...]] = MappingProxyType(
    {
        "Party": _verbs_in(party),
        "Health": _verbs_in(health),
        "Effects": _verbs_in(effects),
        "Money and things": _verbs_in(goods),
        "Checks": _verbs_in(checks),
        "Dice": _verbs_in(dice),
        "Contests": _verbs_in(contests),
        "Fights": _verbs_in(fights),
        "Attacks and spells": (*_verbs_in(attacks), *_verbs_in(powers)),
        "Tasks": (*_verbs_in(tasks), *_verbs_in(recipes)),
        "Living and travelling": _verbs_in(living),
        "Time": _verbs_in(time),
        "The notebook": (*_verbs_in(notebook), *_verbs_in(scenes)),
        "The log": _verbs_in(log),
        "Looking things up": _verbs_in(reference),
        "Hosting": _verbs_in(hosting),
        "Requests": _verbs_in(requests),
        "Files": (*_verbs_in(importing), *_verbs_in(exporting)),
        "The bestiary": _verbs_in(bestiary),
    }
)
VERBS: Mapping[str, Verb] = MappingProxyType(
    {name: verb for verbs in SECTIONS.values() for verb in verbs for name in (verb.name, *verb.aliases)}
)
