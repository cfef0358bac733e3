"""How a character looks in a row."""

import re
from collections.abc import Sequence

from session_tui.structs import replace
from session_tui.text import listed, signed
from session_tui.views.model import CharacterView, EffectView, FighterView, TableView
from session_tui.views.status import effect_text

from .columns import GridColumn, TextGrid, bar, grid
from .lines import Span, TextLine, joined
from .log_lines import UNSEEN

HEALTH_BAR = 5
MAX_BRIEF = 4
BRIEF_BELOW = 90
"""In a narrower list, effects are told in brief."""
NAME = GridColumn("Name", least=14, keeps_end=True)
_ROSTER = (
    NAME,
    GridColumn("", least=8, optional=True),
    GridColumn("Health", least=14),
    GridColumn("Purse", least=8, optional=True),
    GridColumn("Effects and work", least=18),
)


def is_hidden(view: TableView, key: str) -> bool:
    return view.backstage is not None and key in view.backstage.secret


def is_off_stage(view: TableView, key: str) -> bool:
    return view.backstage is not None and key in view.backstage.off_stage


def has_fallen_npcs(view: TableView) -> bool:
    here = (who for who in view.characters.values() if who.npc and not is_off_stage(view, who.id))
    return any(who.down or who.condition == "dead" for who in here)


def hidden_mark(view: TableView, key: str) -> Span:
    return Span(f"{UNSEEN} " if is_hidden(view, key) else "", "warn")


def name_cell(view: TableView, who: CharacterView) -> TextLine:
    faded = who.down or who.benched or is_hidden(view, who.id) or is_off_stage(view, who.id)
    style = "dim italic" if faded else "friend bold" if not who.npc else "foe" if view.fight else ""
    number = found[0] if (found := re.search(r" \??[0-9]{1,5}$", who.name)) else ""
    return [Span(who.name.removesuffix(number), style), Span(number, style)]


def fighter_cell(view: TableView, who: CharacterView, is_acting: bool) -> TextLine:
    """A name in the order. The party's have a bar, which shows without colour too."""
    name, number = name_cell(view, who)
    if is_acting:
        return [Span(f"▶ {name.text}", "alert"), Span(f"{number.text} ", "alert")]
    return [Span("  " if who.npc else "▎ ", "friend"), name, Span(f"{number.text} ", number.style)]


def health_cell(who: CharacterView) -> TextLine:
    """Hit points and wounds where the seat may know them, and otherwise words."""
    parts: list[TextLine] = []
    if who.hp is not None and who.max_hp:
        share = who.hp / who.max_hp
        style = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
        parts.append([*bar(max(0, share), HEALTH_BAR, style), Span(f" {who.hp}/{who.max_hp}".replace("-", "−"))])
        parts.append([Span(f"+{who.temp_hp}" if who.temp_hp else "", "accent bold")])
        parts.append([Span(who.condition, "bad bold")] if who.hp <= 0 or who.down else [])
    elif who.down or who.level is None or not who.wounds:
        parts.append([Span(who.condition, "bad bold" if who.down else "dim" if who.condition == "unhurt" else "warn")])
    kinds = dict.fromkeys(wound.kind for wound in who.wounds)
    for kind in kinds:
        alike = [wound for wound in who.wounds if wound.kind == kind]
        penalty = sum(wound.penalty or 0 for wound in alike)
        words = [kind, f"×{len(alike)}" if alike[1:] else "", signed(-penalty) if penalty else ""]
        parts.append([Span(" ".join(filter(None, words)), "bad")])
    return joined(parts, " ")


def marks_cell(
    view: TableView, who: CharacterView, fighter: FighterView | None = None, is_brief: bool = False
) -> TextLine:
    """All else that is going on with them. In brief, a long modifier is left out, so that it hides no other effect."""

    def told(effect: EffectView) -> str:
        return effect_text(replace(effect, modifier="") if is_brief and len(effect.modifier) > MAX_BRIEF else effect)

    secret = view.backstage.secret_effects.get(who.id, ()) if view.backstage else ()
    holding = {"delay": "delayed", "ready": f"ready {fighter.note}".strip(), "": ""}[fighter.holding] if fighter else ""
    kept_up = listed(who.concentrating)
    marks = [
        Span("hidden" if is_hidden(view, who.id) else "", "warn italic"),
        Span("off stage" if is_off_stage(view, who.id) else "", "dim italic"),
        Span("benched" if who.benched else "", "dim italic"),
        Span(holding, "accent"),
        Span(who.busy if who.casting else "", "primary"),
        *(Span(told(effect), "warn") for effect in who.effects),
        *(Span(f"{told(effect)} (secret)", "warn italic") for effect in secret),
        Span(kept_up and ("concentrating" if is_brief else f"concentrating on {kept_up}"), "primary"),
        Span("" if who.casting else who.busy, "dim" if fighter else "primary"),
    ]
    return joined(([mark] for mark in marks), " · ")


def pips_cell(fighter: FighterView, acting: bool) -> TextLine:
    left, most = fighter.pips
    free = Span(f" +{fighter.unlimited}" if fighter.unlimited else "", "dim")
    return [Span("◆" * left + "◇" * (most - left), "accent bold" if acting else "dim"), free]


def purse_text(who: CharacterView) -> str:
    return " ".join(f"{amount:,} {coin}" for coin, amount in who.purse.items() if amount)


def kind_text(who: CharacterView) -> str:
    if who.bonus is not None:
        return f"NPC {signed(who.bonus)}"
    race = who.race[:1].upper() + who.race[1:]
    has_level = who.level is not None and not (who.npc and who.level == 1)  # A monster's is only the default.
    return " ".join(filter(None, ["NPC" if who.npc else "", race, f"L{who.level}" if has_level else ""]))


def roster_grid(view: TableView, people: Sequence[CharacterView], width: int) -> TextGrid:
    cells = [
        [
            name_cell(view, w),
            [Span(kind_text(w), "dim")],
            health_cell(w),
            [Span(purse_text(w))],
            marks_cell(view, w, is_brief=width < BRIEF_BELOW),
        ]
        for w in people
    ]
    return grid(_ROSTER, cells, width)
