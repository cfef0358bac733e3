"""Every verb, by section. The parser, completion, the palette, help and the docs all read this."""

from collections.abc import Mapping
from types import MappingProxyType, ModuleType

from session_tui.commands.verb import Verb
from session_tui.commands.verbs import (
    bestiary,
    checks,
    conditions,
    contests,
    fights,
    files,
    history,
    hosting,
    party,
    reference,
    requests,
    talk,
    tasks,
    time,
)


def _verbs_in(*modules: ModuleType) -> tuple[Verb, ...]:
    return tuple(value for module in modules for value in vars(module).values() if isinstance(value, Verb))


SECTIONS: Mapping[str, tuple[Verb, ...]] = MappingProxyType(
    {
        "Party": _verbs_in(party, conditions),
        "Checks and contests": _verbs_in(checks, contests),
        "Fights": _verbs_in(fights),
        "Tasks and time": _verbs_in(tasks, time),
        "The table": _verbs_in(history, talk, reference),
        "Players": _verbs_in(hosting, requests),
        "Files and the bestiary": _verbs_in(files, bestiary),
    }
)
VERBS: Mapping[str, Verb] = MappingProxyType(
    {name: verb for verbs in SECTIONS.values() for verb in verbs for name in (verb.name, *verb.aliases)}
)
