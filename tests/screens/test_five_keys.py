"""A first evening, played with the arrows, Enter, Esc, n and u. Nothing is typed but names and numbers."""

import re

from session_tui.screens.dialogs.menu import Menu
from session_tui.screens.forms.command import CommandDialog
from sitting import as_gm

FIVE_KEYS = {"<up>", "<down>", "<left>", "<right>", "<enter>", "<escape>", "n", "u"}
NAME_OR_NUMBER = re.compile(r"[A-Z][a-z]+|[0-9]+")
PATIENCE = 60


class Beginner:
    """A GM who knows five keys, and finds everything by moving to it."""

    def __init__(self, sitter):
        self._sitter, self.keys = sitter, 0

    @property
    def text(self):
        return self._sitter.text

    @property
    def _screen(self):
        return self._sitter.app.screen

    @property
    def is_at_the_table(self):
        return self._screen is self._sitter.table

    async def press(self, *keys):
        assert set(keys) <= FIVE_KEYS
        assert self.is_at_the_table or not {"n", "u"} & set(keys), "Here a letter would narrow a list."
        self.keys += len(keys)
        await self._sitter.press(*keys)

    async def _until(self, key, has_arrived):
        for _ in range(PATIENCE):
            if has_arrived():
                return
            await self.press(key)
        raise AssertionError(self.text)

    async def tab(self, name):
        """↑ from the first row reaches the tabs."""
        await self._until("<up>", lambda: self._sitter.app.focused.region.y == 0)
        top = self._sitter.rows[0]
        key = "<right>" if top.index(name) > top.index("[") else "<left>"
        await self._until(key, lambda: f"{name}]" in self._sitter.rows[0])
        await self.press("<down>")

    async def open(self, label):
        """Enter on the first row of the list that has this text."""
        rows = self._sitter.rows

        def selected():
            return next(row for row in self._sitter.rows[1:] if row.startswith("›"))

        is_above = any(label in row for row in rows[1 : rows.index(selected())])
        await self._until("<up>" if is_above else "<down>", lambda: label in selected())
        await self.press("<enter>")

    async def choose(self, label):
        assert isinstance(self._screen, Menu), self.text
        await self._until("<down>", lambda: label in self._sitter.selected)
        await self.press("<enter>")

    async def _go_to(self, label):
        assert isinstance(self._screen, CommandDialog), self.text
        filling = self._screen.filling
        places = [n for n, row in enumerate(filling.rows) if row.fields[0].label == label]
        assert places, self.text
        await self._until("<down>" if places[0] > filling.index else "<up>", lambda: filling.index == places[0])
        return filling

    async def unfold(self):
        await self._go_to("More…")
        await self.press("<enter>")

    async def type(self, label, text):
        assert NAME_OR_NUMBER.fullmatch(text)
        assert (await self._go_to(label)).is_written, "Here letters would narrow a list."
        await self._sitter.press(text)

    async def pick(self, label, option):
        filling = await self._go_to(label)
        found = [(n, each.value) for n, each in enumerate(filling.row.options) if each.label.startswith(option)]
        assert found, filling.row.options
        place, value = found[0]
        if filling.row.sort == "several":
            await self._until("<right>", lambda: filling.is_aiming and filling.aim == place)
            await self.press("<enter>")
        else:
            await self._until("<right>", lambda: filling.field.value == value)

    async def send(self):
        if "enter next" in self._sitter.rows[-1]:  # An empty box, which can stay so.
            await self.press("<enter>")
        await self.press("<enter>")
        assert not isinstance(self._screen, CommandDialog), self.text


def people(game):
    return {who.name: who for who in game.state.characters.values()}


async def add_a_party_and_foes(gm, game):
    for name, level in (("Mira", "4"), ("Brann", "3"), ("Oops", "1")):
        await gm.open("+ Add")
        await gm.choose("Add a character")
        await gm.type("Name", name)
        await gm.type("Level", level)
        if name == "Brann":
            await gm.unfold()
            await gm.type("Craft", "2")
        await gm.send()
    await gm.press("u")
    await gm.tab("Fight")
    await gm.open("Add foes")
    await gm.choose("Improvise NPCs")
    await gm.type("Name", "Bandit")
    await gm.type("How many", "2")
    await gm.send()
    found = {name: who.npc for name, who in people(game).items()}
    assert found == {"Mira": False, "Brann": False, "Bandit 1": True, "Bandit 2": True}
    assert [people(game)[name].level for name in ("Mira", "Brann")] == [4, 3]


async def strike(gm, game, foe):
    """Whether it hit. A hit is answered with the gravest wound."""
    await gm.open(foe.name)
    await gm.choose(f"attacks {foe.name}")
    await gm.send()
    if is_hit := bool(game.state.requests):
        await gm.open(foe.name)
        await gm.choose("Critical wound")
        assert not game.state.requests, gm.text
        assert people(game)[foe.name].wounds[-1].kind == "critical"
    return is_hit


async def run_a_fight(gm, game):
    await gm.open("Start a fight")
    await gm.choose("Start a fight")
    await gm.send()
    assert len(game.state.combatants) == 4
    for _ in range(PATIENCE):
        standing = [who for who in people(game).values() if who.npc and not who.down]
        if not standing:
            break
        if not game.state.characters[game.state.turn.who].npc and await strike(gm, game, standing[0]):
            await gm.open(standing[0].name)
            await gm.choose("Mark as down")
        await gm.press("n")
    assert [who.name for who in people(game).values() if who.down] == ["Bandit 1", "Bandit 2"]
    await gm.open("End the fight")
    await gm.choose("End the fight")
    assert (game.state.turn, game.state.combatants) == (None, {})


async def run_a_contest(gm, game):
    await gm.tab("Contests")
    await gm.open("Start a contest")
    await gm.pick("Who", "Mira")
    await gm.pick("Skill", "Athletics")
    await gm.pick("Against", "Brann")
    await gm.type("Wins needed", "3")
    await gm.send()
    (key,) = game.state.contests
    for _ in range(PATIENCE):
        if not game.state.contests[key].is_open:
            break
        await gm.press("<enter>")
        await gm.choose("Roll the next exchange")
    assert not game.state.contests[key].is_open
    assert re.search(r"(Mira|Brann) 3.* \1 won", gm.text), gm.text


async def craft_a_sword(gm, game):
    await gm.tab("Tasks")
    await gm.open("Brann")
    await gm.choose("Start a task")
    await gm.type("Title", "Sword")
    await gm.pick("Skill", "Craft")
    await gm.pick("Use", "Item")
    await gm.pick("Speciality", "Weaponsmithing")
    await gm.type("Price", "15")
    await gm.pick("Coin", "sp")
    await gm.pick("Way", "Take 10, ease 2")
    await gm.send()
    (task,) = game.state.tasks.values()
    assert (task.status, task.makes, task.who) == ("working", "Sword", people(game)["Brann"].id)
    for _ in range(PATIENCE):
        if people(game)["Brann"].items:
            break
        await gm.open("Pass time")
        await gm.choose("Go on to what is due next")
    assert [(item.name, item.count) for item in people(game)["Brann"].items] == [("Sword", 1)]
    assert game.state.tasks[task.id].status == "done"


async def test_a_first_evening(new_game):
    game = new_game()
    async with as_gm(game) as sitter:
        gm = Beginner(sitter)
        for part in (add_a_party_and_foes, run_a_fight, run_a_contest, craft_a_sword):
            await part(gm, game)
