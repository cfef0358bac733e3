"""Plausible command lines, made up from a game's own names and rules."""

import random

from session_tui.game.sheets.skills import rollables

NAMES = ["Ada", "Björn", "Cat", "Force", "Next", "李明", "Zoë d'Arc [/]", "Goblin", "Goblin 2", "Wolf"]
TITLES = ["Sword", "Helm", "Chase", "Pass", "Ada"]
THINGS = ["Ration", "Herb", "Ring", "Sword"]
SPANS = ["1r", "3r", "(1d4)r", "30s", "10m", "2h", "1d", "1d12h", "3d", "2w"]


class Improviser:
    def __init__(self, game, seed):
        self.game, self.random = game, random.Random(seed)

    def any(self, *options):
        return self.random.choice(options)

    def maybe(self, text, chance=0.25):
        return text if self.random.random() < chance else ""

    def number(self, low, high):
        return self.random.randint(low, high)

    def who(self):
        return f'"{self.any(*[who.name for who in self.game.state.characters.values()] or NAMES)}"'

    def group(self):
        return self.any(self.who(), self.who(), self.who(), "party", "gob*", f"{self.who()},{self.who()}")

    def title(self, among):
        return f'"{self.any(*[each.title for each in among.values()] or TITLES)}"'

    def check(self, with_target=True):
        rules = self.game.table.rules
        skill = self.any(*rollables(rules).values())
        use = self.any(skill, *skill.uses.values())
        words = [skill.key, "" if use is skill else use.key]
        words += [self.maybe(word, 0.1) for word in use.circumstances]
        words += [self.maybe(f"{key}={self.any(*choice.options)}") for key, choice in use.choices.items()]
        for key, given in use.inputs.items():
            values = {"character": self.who(), "price": f"{self.number(1, 40)}{self.any(*rules.coins or ['gp'])}"}
            words.append(self.maybe(f"{key}={values.get(given.kind, self.number(0, 3))}", 0.8))
        words += [self.maybe(f"{self.number(-4, 4):+}"), self.maybe(f"aid={self.who()}", 0.1)]
        words += [self.maybe(self.any("take10", "take20"), 0.08)]
        words += [self.maybe(str(self.number(0, 25)), 0.7 * with_target), self.maybe("(1)", 0.05)]
        return " ".join(filter(None, words))

    def fields(self):
        rules = self.game.table.rules
        ability = self.number(3, 18) if rules.abilities.are_scores else self.number(-2, 4)
        fields = [
            f"level={self.number(1, 8)}",
            f"{self.any(*rules.abilities.names)}={ability}",
            "hp=12",
            "hp=2d6",
            "hp=",
        ]
        fields += [
            f"{self.any(*rules.skills)}={self.number(0, 2)}",
            f"race={self.any(*rules.races or ['elf'])}",
            "ac=12",
        ]
        return " ".join(self.random.sample(fields, 2))

    def blow(self):
        return self.any("", "", "wound=light dr=3", "damage=1d6")

    def task_words(self):
        timing = self.any(
            "", "time=1d", "time=3h", "time=2d successes=2", "time=1h for=2d", "for=3w", "time=1r successes=3"
        )
        making = self.any(f"makes={self.any(*THINGS)}", "makes=Herb x2", f"with={self.who()}", "needs=Herb")
        return (
            f"{self.check()} {timing} {self.maybe('manual', 0.15)} {self.maybe('materials=4gp')} {self.maybe(making)}"
        )

    def holder(self):
        return self.any(self.who(), self.who(), self.who(), "stash")

    def coins(self):
        return f"{self.number(1, 30)}{self.any('cp', 'sp', 'gp')}"

    def thing(self):
        quality = self.any(f"price={self.coins()}", "+1 on=dex-checks", "masterwork", "damaged", "notes=old")
        return f"{self.any(*THINGS)} {self.maybe(f'x{self.number(1, 9)}', 0.6)} {self.maybe(quality, 0.5)}"

    def held_by(self, holder):
        """Mostly something that they have."""
        state = self.game.state
        who = next((who for who in state.characters.values() if f'"{who.name}"' == holder), state.stash)
        return f'"{self.any(*[item.name for item in who.items] or THINGS)}" {self.maybe(self.any("x2", "all", "#2"))}'

    def dealing(self, holder):
        return self.any(
            lambda: f"pay {holder} {self.any('+', '+', '-')}{self.coins()} {self.maybe('for ale')}",
            lambda: f"item {holder} {self.thing()}",
            lambda: f"give {holder} {self.holder()} {self.any(self.coins(), self.held_by(holder))}",
            lambda: f"use {holder} {self.held_by(holder)}",
            lambda: f"buy {holder} {self.any(*THINGS)} {self.maybe('x3')} price={self.number(1, 30)}cp",
            lambda: f"sell {holder} {self.held_by(holder)} {self.maybe(f'price={self.coins()}', 0.6)}",
            lambda: f"make {holder} {self.title(self.game.state.recipes)} {self.maybe('x2')}",
            lambda: self.any(
                f"exchange {holder}",
                f"ledger {holder}",
                f"inventory {holder}",
                "ledger",
                "inventory",
                "recipe",
                "price",
            ),
        )()

    def harm(self):
        kind = self.maybe(self.any(*self.game.table.rules.damage.types or [""]), 0.6)
        return f"{self.any('3', '1d6', '2d4+1')} {kind}"

    def arming(self):
        rules, who = self.game.table.rules, self.who()
        save = self.maybe(f"save={self.any(*rules.abilities.names)} dc={self.number(5, 18)}", 0.4)
        trouble = self.any(
            *rules.conditions or ["burning"], "burning damage=1d4", f"held by={self.who()} concentration"
        )
        return self.any(
            lambda: f"weapon {who} {self.any('Claw', 'Bow')} {self.maybe('+3')} {self.harm()} {self.maybe('ranged')}",
            lambda: f"spell {who} Sparks {self.harm()} {save}",
            lambda: f"cast {who} Sparks {self.who()}",
            lambda: f"pool {who} Charges {self.number(1, 3)}",
            lambda: f"use {who} Charges",
            lambda: f"damage {who} {self.harm()} {save and save + self.maybe(' half', 0.5)}",
            lambda: f"effect {who} {trouble} {self.maybe('2r')} {save}",
            lambda: f"hp {who} temp={self.number(0, 9)}",
            lambda: f"set {who} {self.any('resists', 'immune', 'vulnerable')}={self.any(*rules.damage.types or [''])}",
            lambda: self.any(f"xp {who} {self.number(1, 900)}", f"rest {who} {self.any('short', 'long')}"),
            lambda: f"fight surprised={who}",
        )()

    def keeping_house(self):
        chore = self.any(
            f"pay {self.group()} -{self.coins()} for rent",
            f"pay {self.holder()} +{self.coins()}",
            f"use {self.group()} Ration",
            f"item {self.holder()} Herb",
            "note Market day",
        )
        return self.any(
            lambda: f"split {self.any(self.coins(), self.coins(), 'stash')}",
            lambda: f"loot {self.coins()}, {self.thing()}",
            lambda: f"price {self.any(*THINGS)} {self.coins()}",
            lambda: f"recipe {self.any(*THINGS)} dex 8 time=5h materials=3sp {self.maybe('needs=Herb:2', 0.5)}",
            lambda: f"every {self.any('1d', '1d', '8h', '1w')} {self.maybe('for=2w')} {chore}",
            lambda: f"drop {self.title(self.game.state.routines)}",
            lambda: self.any(f"downtime {self.group()} {self.any('3d', '9w', 'none')}", "accept all"),
            lambda: f"fill {self.group()} {self.any('3d', '1w', '')}",
            lambda: f"queue {self.title(self.game.state.tasks)} {self.any('first', 'last')}",
            lambda: f"travel {self.any('5h', '2d')} {self.maybe(f'forage={self.who()}', 0.5)}",
            lambda: f"watches party {self.maybe(f'vs {self.who()}')}",
        )()

    def task_change(self):
        return self.any(f"who={self.who()}", f"aid={self.who()}", "+3", "time=5h", "manual", "have=1", "for=2d")

    def players_line(self, own):
        return self.any(
            lambda: f"check {own} {self.check()}",
            lambda: f"odds {own} {self.check()}",
            lambda: f"contest {own} {self.check(False)} vs {self.group()}",
            lambda: f"attack {own} {self.who()} {self.blow()}",
            lambda: f"task {self.any(*TITLES)} {own} {self.task_words()}",
            lambda: f"work {self.title(self.game.state.tasks)}",
            lambda: f"act {self.any(*self.game.table.rules.actions.kinds)}",
            lambda: self.any("next", "next", "delay", "ready shoot", f"go {own}"),
            lambda: f"answer {self.any('', '', 'die=7', 'take10', 'evade', 'all')}",
            lambda: self.any("status", "log a", "help", f"sheet {self.who()}", "roll 2d6+1", "say hi", "rules"),
            lambda: f"whisper {self.who()} psst",
            lambda: f"plan {own} {self.task_words()}",
            lambda: self.any(f"set {own} {self.fields()}", f"hp {own} {self.any('-2', '+1d4', '5', 'temp=3')}"),
            lambda: self.any("fill", "undo", "drop", f"drop {self.any(*TITLES, *THINGS, 'hp')}"),
            lambda: self.any(f"cast Sparks {self.who()}", f"use {own} Charges"),
            *[lambda: self.dealing(own)] * 3,
        )()

    def gms_line(self):
        state, rules = self.game.state, self.game.table.rules
        task, contest = self.title(state.tasks), self.title(state.contests)
        line = self.any(
            lambda: f'add "{self.any(*NAMES)}" {self.fields()} {self.maybe("npc")}',
            lambda: (
                f'npc "{self.any(*NAMES)}" {self.maybe("x2")} +2 {self.maybe("hp=9 ac=11", 0.7)} {self.maybe("hidden")}'
            ),
            lambda: f"set {self.group()} {self.fields()}",
            lambda: f'rename {self.who()} "{self.any(*NAMES)}"',
            lambda: f"{self.any('remove', 'bench', 'unbench', 'hide', 'reveal', 'reveal', 'rest')} {self.group()}",
            lambda: f"{self.any('join', 'join', 'leave', 'down', 'up', 'up', 'go', 'heal')} {self.who()}",
            lambda: f"hp {self.group()} {self.any('-7', '+3', '12', '-2d6')}",
            lambda: f"wound {self.who()} {self.any(*rules.health.wounds or ['light'])} {self.maybe('dr=9')}",
            lambda: f"effect {self.group()} {self.any('shy', 'glad')} {self.any(*SPANS, '', f'until={self.who()}')} -1",
            lambda: self.any(f"clear {self.who()} all", f"pay {self.who()} {self.number(-5, 30):+}gp"),
            lambda: f"check {self.group()} {self.check()} {self.maybe(f'keep={self.any(*TITLES)}', 0.1)}",
            lambda: f"contest {self.who()} {self.check(False)} vs {self.who()} wins=3 {self.maybe('time=1d', 0.5)}",
            lambda: self.any(
                f"again {contest}", f"again {contest} all", f"concede {contest} {self.who()}", f"drop {contest}"
            ),
            lambda: f"attack {self.who()} {self.who()} {self.blow()} {self.any('', '', 'ranged', 'ask')}",
            lambda: self.any("fight", "fight", "end", "next", "next", "next"),
            lambda: self.any(f"init {self.who()} {self.number(0, 25)}", f"move {self.who()} after {self.who()}"),
            lambda: f"task {self.any(*TITLES)} {self.who()} {self.task_words()}",
            lambda: f"plan {self.who()} {self.task_words()}",
            lambda: f"{self.any('interrupt', 'pause', 'resume', 'resume', 'work', 'work', 'finish', 'drop')} {task}",
            lambda: f"set task {task} {self.task_change()}",
            lambda: f"advance {self.any(*SPANS, '', 'next', 'to 8:00')}",
            lambda: self.any(f"remind {self.any(*SPANS)} Raiders", "note hm", "session Two", "calendar months=A:3,B:9"),
            lambda: self.any(f"ask {self.group()} {self.check()}", "accept", "answer", "drop request " + self.who()),
            lambda: self.any(
                f"keep {self.who()}", "spawn gob x2", "encounter Den gob x2 wolf hidden", "spawn Den", "bestiary"
            ),
            lambda: self.any("undo", "undo", "redo"),
            lambda: self.players_line(self.who()),
            *[lambda: self.dealing(self.holder())] * 3,
            *[self.keeping_house, self.arming] * 2,
        )()
        return f"{line} {self.maybe('force', 0.3)} {self.maybe('secret', 0.06)} {self.maybe('die=3,1', 0.05)}".strip()

    def line(self):
        party = [who.name for who in self.game.state.characters.values() if not who.npc]
        if party and self.random.random() < 0.25:
            own = f'"{self.any(*party)}"'
            return f"as {own} {self.players_line(own)}"
        return self.gms_line()

    def mangled(self):
        """A line with a slip in it."""
        line = self.line()
        at = self.number(0, len(line))
        junk = [
            '"',
            ",",
            "=",
            "*",
            "@",
            "(",
            ")",
            "\x1b[2J",
            "\ud800",
            "9" * 30,
            "-",
            ":",
            " ",
            "²",
            "٣",
            "/",
            "?",
            "İ",
        ]
        words = line.split(" ")
        self.random.shuffle(words)
        return self.any(line[:at], line[:at] + self.any(*junk) + line[at:], line[:at] + line[at + 3 :], " ".join(words))
