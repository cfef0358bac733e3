"""Finding every row of a game, and answering its dialogs by their labels or at random."""

from session_tui.commands.offers.model import Thing
from session_tui.game.powers import arsenal
from session_tui.grammar.controls import ON, ticks

LISTS = ("stash", "party", "fight", "tasks", "contests", "library", "clock", "table")


def things_in(game):
    state = game.state
    yield from (Thing("page", "Rumours"), Thing("creature", "Bogling"), *map(Thing, LISTS))
    for sort in ("character", "task", "contest", "request", "routine", "encounter", "recipe", "reminder", "total"):
        yield from (Thing(sort, key) for key in getattr(state, f"{sort}s"))
    for who in state.characters.values():
        yield from (Thing("item", item.name, who.id) for item in who.items)
        yield from (Thing("power", each.name, who.id) for each in arsenal.powers_of(game.table.rules, who))


class Filling:
    """A dialog that is answered by its labels, as a user would."""

    def __init__(self, game, draft, seat=None):
        self.game, self.connection, self.draft, self.answers = game, game.connect(seat), draft, {}

    @property
    def view(self):
        return self.connection.dialog(self.draft, self.answers)

    def field(self, label):
        return next(each for each in self.view.fields if each.label == label)

    def options(self, label):
        return [each.label for each in self.field(label).options]

    def labels(self, control=None):
        return [each.label for each in self.view.fields if not each.is_folded and control in (None, each.control)]

    def put(self, label, *answers):
        field = self.field(label)
        values = {each.label: each.value for each in field.options if field.control != "text"}
        self.answers[field.name] = ticks(values.get(each, each) for each in answers)
        return self

    def send(self):
        view = self.view
        assert view.is_ready, view
        reply = self.game.table.send(self.connection.seat, view.line)
        assert reply.ok, reply.error
        return reply


def random_answer(chance, field):
    values = [each.value for each in field.options]
    texts = [
        "2",
        "1d6",
        "Mira",
        "two silver rings",
        'a "b", secret',
        "force",
        "x=3",
        "-1",
        "8:00",
        "9" * 30,
        "",
        "\x1b",
    ]
    if field.control == "switch":
        return ON
    if field.control == "several":
        return ticks(chance.sample(values, min(len(values), chance.randint(1, 2))))
    if field.control == "choice" or (values and chance.random() < 0.5):
        return chance.choice(values or ["gone"])
    return chance.choice(texts if field.control == "text" or chance.random() < 0.1 else ["1", "2", "3", "12"])
