"""Every command, by section and by verb. The parser, completion, the menus, help and the docs all read this.

A verb's module is imported only when one of its commands is wanted. All else comes from a list that is precomputed.
"""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from inspect import cleandoc
from pathlib import Path
from types import MappingProxyType
from typing import Any, get_args

import msgspec

from session_tui.commands.command import Command, usage_of
from session_tui.commands.verb_info import Access, VerbInfo
from session_tui.precomputed import precomputed

_MODULES = {
    "Party": "characters.party characters.sheets characters.levels",
    "Health": "characters.health",
    "Effects": "characters.effects",
    "Money and things": "goods.purses goods.dealing goods.charges goods.wearing goods.loot goods.accounts",
    "Checks": "rolling.checks rolling.odds",
    "Dice": "rolling.dice",
    "Contests": "rolling.contests",
    "Fights": "combat.fights",
    "Zones": "combat.zones",
    "Attacks and spells": "combat.attacks combat.together combat.powers combat.pools combat.using",
    "Tasks": "downtime.starting downtime.planning downtime.tasks downtime.task_changes downtime.recipes",
    "Living and travelling": "downtime.routines downtime.living",
    "Time": "downtime.clock downtime.agenda downtime.calendar",
    "The notebook": "story.pages story.handouts story.random_tables story.search story.scenes story.recap",
    "The log": "story.undoing story.log story.messages",
    "Looking things up": "reference.showing reference.lookups reference.reloading reference.help",
    "Hosting": "hosting.listening hosting.invites hosting.acting",
    "Requests": "requests.answering requests.reacting requests.dropping requests.trusting",
    "Files": "files.importing files.exporting files.vaults files.wording files.calendars",
    "The bestiary": "bestiary.entries bestiary.creatures bestiary.encounters",
}
"""Within `commands/verbs`. A verb is listed in the section of its first command."""


class CommandInfo(msgspec.Struct, frozen=True):
    """What is known of a command before its module is imported."""

    section: str
    module: str
    name: str
    """Of its class."""
    verb: str
    patterns: tuple[str, ...]
    """Of its other forms."""
    help: str
    example: str
    access: Access
    aliases: tuple[str, ...]

    def load(self) -> type[Command]:
        command: type[Command] = getattr(import_module(self.module), self.name)
        return command


def _commands_in(section: str, name: str) -> Iterator[CommandInfo]:
    module = import_module(f"session_tui.commands.verbs.{name}")
    own = (each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module.__name__)
    for command in (each for each in own if issubclass(each, Command) and "declared" in vars(each)):
        declared = command.declared
        yield CommandInfo(
            section=section,
            module=module.__name__,
            name=command.__name__,
            verb=declared.words[0],
            patterns=tuple(form.pattern for form in declared.forms),
            help=cleandoc(command.__doc__ or ""),
            example=declared.example,
            access=declared.access,
            aliases=declared.aliases,
        )


def _list_all() -> Any:
    modules = ((section, name) for section, names in _MODULES.items() for name in names.split())
    return msgspec.to_builtins([each for section, name in modules for each in _commands_in(section, name)])


def _verb_info(commands: Sequence[CommandInfo]) -> VerbInfo:
    first = commands[0]
    summary, _, details = first.help.partition("\n")
    return VerbInfo(
        name=first.verb,
        summary=summary,
        details=" ".join(" ".join([details, *(each.help for each in commands[1:])]).split()),
        example=first.example,
        access=min((each.access for each in commands), key=get_args(Access).index),
        aliases=first.aliases,
        describe=lambda: [usage_of(each.load()) for each in commands],
    )


def _sections() -> dict[str, tuple[VerbInfo, ...]]:
    by_verb: dict[str, list[CommandInfo]] = {}
    for info in COMMAND_INFOS:
        by_verb.setdefault(info.verb, []).append(info)
    return {
        title: tuple(_verb_info(each) for each in by_verb.values() if each[0].section == title) for title in _MODULES
    }


def all_commands() -> list[type[Command]]:
    """It imports every verb, so it is for what must look at them all, such as a test."""
    return [each.load() for each in COMMAND_INFOS]


_FOLDER = Path(__file__).parent
COMMAND_INFOS: tuple[CommandInfo, ...] = precomputed(
    _FOLDER / "__pycache__" / "commands.json",
    _FOLDER.rglob("*.py"),
    _list_all,
    lambda data: msgspec.convert(data, tuple[CommandInfo, ...]),
)
SECTIONS: Mapping[str, tuple[VerbInfo, ...]] = MappingProxyType(_sections())
VERBS: Mapping[str, VerbInfo] = MappingProxyType(
    {name: verb for verbs in SECTIONS.values() for verb in verbs for name in (verb.name, *verb.aliases)}
)
