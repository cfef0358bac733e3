"""Which parts of a page are marked, which only look secret, and how far each reaches."""

import pytest

from session_tui.game.notebook.guesses import private_field
from session_tui.game.notebook.sifting import sift

BEFORE, AFTER = "A mill.", "## Roof\nThatch"


def within_a_page(text):
    return f"{BEFORE}\n\n{text}\n\n{AFTER}"


def with_all_released(text):
    sifted = sift(text)
    while sifted.withheld:
        sifted = sift(text, (*sifted.released, sifted.withheld[0].text))
    return sifted.text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("## Notes for the GM\nidol\n\n```\n# no heading\n```\n\nidol\n### Deeper\nidol", "Notes for the GM"),
        ("## Secret Garden Inn\nidol", "Secret Garden Inn"),
        ("## What's really going on\nidol\n\nidol\n---\nidol", "What's really going on"),
        ("## Keeper's Notes\nidol\n%%\n## Old\n%%\nidol", "Keeper's Notes"),
        ("## %%x%%Hidden rooms\nidol", "Hidden rooms"),
        ("## Cellar\n#secret\n\nidol\n\nidol", "Cellar"),
        ("Cellar\n---\n#secret\n\nidol\n\nidol", "Cellar"),
        ("> Hidden rooms\n> ---\n> idol\n>\n> idol", "Hidden rooms"),
        ("<h2>DM Info</h2>\nidol\n\nidol", "DM Info"),
        ("The Truth\n---\nidol\n\nidol", "The Truth"),
        ("**Hidden Truth:** idol\nIdol on a wrapped line.", "Hidden Truth"),
        ("**Hidden door.** idol", "Hidden door"),
        ("***Treasure.*** idol", "Treasure"),
        ("**GM Notes**\n\nidol\n\nidol", "GM Notes"),
        ("DM NOTES\n\nidol", "DM NOTES"),
        ("*Note to self: an idol*", "Note to self"),
        ("🔒 An idol", "🔒 An idol"),
        ("An idol (DC 15 Perception).", "An idol (DC 15 Perception)"),
        ("~~An idol~~", "An idol"),
        ("**Treasure:**\n\n- idol\n\n- idol\n\n  idol", "Treasure"),
        ("- **Loose Slab (Secret):** idol\n  - idol\n\n  idol", "Loose Slab (Secret)"),
        ("> **⚠ GM NOTE — GO GENTLY.** idol\n>\n> idol", "⚠ GM NOTE — GO GENTLY"),
        ("> ### For the Dungeon Master\n> idol", "For the Dungeon Master"),
        ("> [!tip]- Behind the screen\n> idol", "Behind the screen"),
        ("- **Flaw/Secret:** idol", "Flaw/Secret"),
        ("2. Crate — **SECRET** — idol", "Crate — SECRET — idol"),
        ("## Unknown to the party\nidol", "Unknown to the party"),
        ("[DM-only] idol", "DM-only idol"),
        ("GM note — idol", "GM note — idol"),
        ("An idol lies\nunder the floor (GM only).", "An idol lies"),
        ("Your share of the loot: an idol", "Your share of the loot"),
        ("His dark secret: an idol", "His dark secret"),
        ("true_identity:: idol", "true identity"),
        ("| Who | Hidden motive |\n|---|---|\n| Hobb | idol |", "Who Hidden motive"),
        ("> | Who | GM |\n> |---|---|\n> | Hobb | idol |", "Who GM"),
        ('<div class="gm-only"><div>idol</div>\n\nidol</div>', "idol"),
        ("<details>\n<summary>Solution</summary>\n\nidol\n</details>", "Solution"),
        (":::secret\nidol\n\nidol\n:::", "secret"),
        ("```statblock\nname: idol\n```", "statblock"),
        ("An ||idol|| lies here.", "An idol lies here"),
    ],
)
def test_what_looks_secret_is_held_back_whole_and_named_and_can_be_released(text, name):
    sifted = sift(page := within_a_page(text))
    assert sifted.text == f"{BEFORE}\n\n{AFTER}"
    assert [block.name for block in sifted.withheld] == [name]
    assert with_all_released(page).count("idol") == text.count("idol")


@pytest.mark.parametrize(
    "text",
    [
        "Stones.^[An idol [of gold] lies here.]",
        "Stones.[^idol]\n\n[^idol]: idol\n\n    idol",
        '<span style="display: none">idol <span>idol</span> idol</span>',
        "<p hidden>idol</p><script>idol</script>",
        "**Secrets:**\n\n- idol\n\n- idol",
        "## Treasure\nCoins. %%idol%%\n\nGM: idol\n\n> [!secret] idol\n\nidol #secret",
    ],
)
def test_what_is_marked_is_neither_named_nor_released(text):
    assert "idol" not in str(sift(within_a_page(text)).blocks) + with_all_released(within_a_page(text))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Well done. Your share of the loot: 200 gold.", "Well done."),
        ("Well done. Mr. Hobb has the loot: 200 gold.", "Well done."),
        ("**Race:** Elf\n**Secret:** idol\n**Home:** Mill", "**Race:** Elf\n**Home:** Mill"),
        ("- A heron\n- **Treasure:** idol\n- A reed\n- %%idol%%", "- A heron\n- A reed"),
        ("| A | B |\n|---|---|\n| Secret | idol |\n| Age | 40 |", "| A | B |\n|---|---|\n| Age | 40 |"),
        ("**Treasure**\n\n- idol\n\nThe wheel turns.", "The wheel turns."),
    ],
)
def test_what_stands_beside_a_secret_is_read_in_whole_sentences(text, read):
    assert sift(text).text == read


@pytest.mark.parametrize(
    "text",
    [
        "They say that a treasure lies hidden in the hills, and that is the truth.",
        "## The Secretary\n**Reward:** 50 gold\n\n- The lighthouse keeper\n- A trapper",
        "Keep it secret. Meet me at 10:30.",
        "> [!note] Read aloud\n> The wheel turns.",
    ],
)
def test_plain_prose_is_read_whole(text):
    assert sift(text) == (text, ())


def test_releasing_a_section_leaves_what_looks_secret_within_it_held_back():
    text = "## Secret Garden Inn\nRooms.\n\nTreasure: idol\n\nTreasure: ring"
    (inn,) = sift(text).blocks
    assert text[inn.start : inn.end] == text
    sifted = sift(text, [inn.text])
    assert sifted.text == "## Secret Garden Inn\nRooms."
    assert [block.name for block in sifted.withheld] == ["Treasure (1)", "Treasure (2)"]


@pytest.mark.parametrize(
    ("fields", "is_private"),
    [
        ("audience: dm", True),
        ("publish: false", True),
        ("gm_only: True", True),
        ('visibility: "GM"', True),
        ("tags:\n  - npc\n  - secret", True),
        ("player_visible: no", True),
        ("publish: true\naudience: players\ntitle: The secret garden", False),
        ("secret: false", False),
    ],
)
def test_front_matter_can_say_that_a_page_is_the_gms(fields, is_private):
    assert bool(private_field(f"---\n{fields}\n---\nText")) == is_private


@pytest.mark.parametrize("top", ["---\nDM notes\n", "---\n\nDM notes\n\n", "Stones.\n---\nDM notes\n"])
def test_a_bare_title_under_a_rule_holds_back_all_below_it(top):
    sifted = sift(within_a_page(f"{top}An idol.\n\nThe idol is cursed.\n\n- idol\n\n**Bold**\n\nidol"))
    assert "idol" not in sifted.text and sifted.text.endswith(AFTER)
    assert [block.name for block in sifted.withheld] == ["DM notes"]
