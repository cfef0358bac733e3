"""The cells that show a character in a row: name, health, defence and effects."""

import re
from collections.abc import Iterable

from session_tui.structs import replace
from session_tui.text import capitalised, listed, signed, with_count
from session_tui.views.copies import has_fallen, kind_name
from session_tui.views.model import CharacterView, EffectView, FighterView, TableView
from session_tui.views.status import effect_text

from .columns import bar
from .lines import HERO, HIDDEN, Span, TextLine, joined

HEALTH_BAR = 5
MAX_BRIEF = 4
"""In brief, a modifier that is longer than this is left out, so that it hides no other effect."""

SPLIT_FOR_A_WATCHER = "The party is split, and this screen shows only what all of it knows."


def is_hidden(view: TableView, key: str) -> bool:
    return view.backstage is not None and key in view.backstage.secret


def is_off_stage(view: TableView, key: str) -> bool:
    return view.backstage is not None and key in view.backstage.off_stage


def side_style(view: TableView, who: CharacterView, is_fighting: bool) -> str:
    """The style of someone's name. An NPC is a foe only in a fight."""
    if has_fallen(who) or who.benched or is_hidden(view, who.id) or is_off_stage(view, who.id):
        return "dim"
    return "friend" if not who.npc else "foe" if is_fighting else ""


def name_cell(view: TableView, who: CharacterView, is_fighting: bool = False) -> TextLine:
    """A name with its mark. A copy's number is a span of its own, so that a narrow column can keep it."""
    style, kind = side_style(view, who, is_fighting), kind_name(who)
    mark = Span(f"{HIDDEN} ", "dim") if is_hidden(view, who.id) else Span("  " if who.npc else f"{HERO} ", "friend")
    return [mark, Span(kind, style), Span(who.name.removeprefix(kind), style)]


def kind_text(who: CharacterView) -> str:
    """Such as “Elf 4”, “Fighter 5”, “Level 2” or “NPC +3”."""
    if who.bonus is not None:
        return f"NPC {signed(who.bonus)}"
    race = capitalised(who.race)
    if who.classes:
        return re.sub(r"(\w{3})\w* ", r"\1 ", who.classes) if "," in who.classes else who.classes
    return race if who.level is None or who.is_monster else f"{race or 'Level'} {who.level}"


def health_cell(who: CharacterView, has_bar: bool = True) -> TextLine:
    """Hit points and wounds where the seat may know them, and otherwise words."""
    harm = "" if who.npc else "harm"
    if who.npc and has_fallen(who):
        return [Span(who.condition, "dim")]
    parts: list[TextLine] = []
    if who.hp is not None and who.max_hp:
        figures = Span(f"{who.hp}/{who.max_hp}".replace("-", "−"), harm if who.hp < who.max_hp else "")
        is_out, share = who.hp <= 0 or who.down, bar(who.hp / who.max_hp, HEALTH_BAR) if has_bar else []
        parts += [[Span(who.condition, harm)] if is_out else share, [figures]]
        parts.append([Span(f"+{who.temp_hp}" if who.temp_hp else "")])
        if who.nonlethal:
            # The words come last, so that a narrow column cuts them and not the figures.
            parts[0] = []
            parts.append([Span(f"{who.nonlethal} {'nonlethal' if has_bar else 'nl'}", harm)])
            parts.append([Span(who.condition, harm)] if is_out or who.nonlethal >= who.hp else [])
    elif who.condition != "wounded":
        parts.append([Span(who.condition, "dim" if who.condition == "unhurt" else harm)])
    for kind in dict.fromkeys(wound.kind for wound in who.wounds):
        alike = [wound for wound in who.wounds if wound.kind == kind]
        penalty = sum(wound.penalty or 0 for wound in alike)
        parts.append([Span(f"{with_count(kind, len(alike))} {signed(-penalty) if penalty else ''}".strip(), harm)])
    return joined(parts, " ")


def defence_title(people: Iterable[CharacterView]) -> str:
    """The heading over some defences: the number's own name, such as AC, or a general word where they are rolled."""
    name, value = next((who.defence for who in people if who.defence[0]), ("", ""))
    return name if value.isdecimal() else "Defence"


def defence_cell(who: CharacterView) -> TextLine:
    name, value = who.defence
    return [] if has_fallen(who) else [Span(value if value.isdecimal() else f"{name} {value}".strip())]


def effects_of(
    view: TableView, who: CharacterView, fighter: FighterView | None = None, is_brief: bool = False
) -> list[TextLine]:
    """All else that is going on with them, a part for each thing. Long work is left to Tasks."""

    def told(effect: EffectView) -> str:
        return effect_text(replace(effect, modifier="") if is_brief and len(effect.modifier) > MAX_BRIEF else effect)

    def tally(title: str, count: str) -> str:
        """In a narrow column the count comes first, so that it is not what gets cut off."""
        return f"{count} {title.rpartition(' ')[2].lower()}" if is_brief else f"{title} {count}"

    secret = view.backstage.secret_effects.get(who.id, ()) if view.backstage else ()
    holding = {"delay": "delayed", "ready": f"ready {fighter.note}".strip(), "": ""}[fighter.holding] if fighter else ""
    kept_up = listed(who.concentrating)
    tallies = (pool for pool in who.pools if pool.is_tally)
    parts = [
        *(Span(tally(pool.title, f"{pool.left}/{pool.size}")) for pool in tallies),
        Span("hidden" if is_hidden(view, who.id) else "", "dim"),
        Span("benched" if who.benched else "", "dim"),
        Span(holding),
        Span(who.busy if who.casting else ""),
        *(Span(told(effect)) for effect in who.effects),
        *(Span(f"{HIDDEN} {told(effect)}", "dim") for effect in secret),
        Span(kept_up and ("concentrating" if is_brief else f"concentrating on {kept_up}")),
    ]
    return [[part] for part in parts if part.text]
