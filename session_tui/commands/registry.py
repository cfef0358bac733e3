"""Every command, by section and by verb. The parser, completion, the menus, help and the docs all read this."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from inspect import cleandoc
from types import MappingProxyType
from typing import get_args

from session_tui.commands.command import Command, usage_of
from session_tui.commands.verb_info import Access, VerbInfo

_MODULES = {
    "Party": "characters.party characters.sheets",
    "Health": "characters.health",
    "Effects": "characters.effects",
    "Money and things": "goods.purses goods.dealing goods.loot goods.accounts",
    "Checks": "rolling.checks rolling.odds",
    "Dice": "rolling.dice",
    "Contests": "rolling.contests",
    "Fights": "combat.fights",
    "Attacks and spells": "combat.attacks combat.powers combat.pools",
    "Tasks": "downtime.starting downtime.planning downtime.tasks downtime.task_changes downtime.recipes",
    "Living and travelling": "downtime.routines downtime.living",
    "Time": "downtime.clock downtime.calendar",
    "The notebook": "story.pages story.handouts story.random_tables story.search story.scenes story.recap",
    "The log": "story.undoing story.log story.messages",
    "Looking things up": "reference.lookups reference.reloading reference.help",
    "Hosting": "hosting.listening hosting.invites hosting.acting",
    "Requests": "requests.answering requests.dropping requests.trusting",
    "Files": "files.importing files.exporting files.vaults",
    "The bestiary": "bestiary.entries bestiary.creatures bestiary.encounters",
}
"""Within `commands/verbs`. A verb is listed in the section of its first command."""


def _commands_in(name: str) -> list[type[Command]]:
    module = import_module(f"session_tui.commands.verbs.{name}")
    own = (each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module.__name__)
    return [each for each in own if issubclass(each, Command) and "declared" in vars(each)]


def _verb_info(commands: Sequence[type[Command]]) -> VerbInfo:
    first = commands[0].declared
    summary, _, details = cleandoc(commands[0].__doc__ or "").partition("\n")
    return VerbInfo(
        name=first.words[0],
        summary=summary,
        details=" ".join(" ".join([details, *(each.__doc__ or "" for each in commands[1:])]).split()),
        example=first.example,
        access=min((each.declared.access for each in commands), key=get_args(Access).index),
        aliases=first.aliases,
        describe=lambda: [usage_of(each) for each in commands],
    )


_BY_SECTION = {
    title: [each for name in names.split() for each in _commands_in(name)] for title, names in _MODULES.items()
}
COMMANDS: tuple[type[Command], ...] = tuple(each for section in _BY_SECTION.values() for each in section)
_FIRSTS = {each.declared.words[0]: each for each in reversed(COMMANDS)}

SECTIONS: Mapping[str, tuple[VerbInfo, ...]] = MappingProxyType(
    {
        title: tuple(
            _verb_info([each for each in COMMANDS if each.declared.words[0] == first.declared.words[0]])
            for first in section
            if _FIRSTS[first.declared.words[0]] is first
        )
        for title, section in _BY_SECTION.items()
    }
)
VERBS: Mapping[str, VerbInfo] = MappingProxyType(
    {name: verb for verbs in SECTIONS.values() for verb in verbs for name in (verb.name, *verb.aliases)}
)
