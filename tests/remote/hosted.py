"""A table that hosts on loopback, and a small app that shows exactly what reached it."""

import weakref

from openssh import until
from textual.app import App
from textual.widgets import Static

from session_tui.connection import Connection
from session_tui.game.seat import GM
from session_tui.remote.host import Host


class Probe(App):
    CSS = "Screen { background: #1a1b26; color: #c0caf5; }"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, connection, driver_class):
        super().__init__(driver_class=driver_class)
        self.connection = connection
        self.keys, self.pastes, self.lines = [], [], []

    def compose(self):
        yield Static(markup=False)

    def on_mount(self):
        self.connection.listen(self.hear)

    def hear(self, _view, lines):
        self.lines += [line.text for line in lines]
        self.draw()

    def on_resize(self):
        self.call_later(self.draw)

    def on_paste(self, event):
        self.pastes.append(event.text)

    def on_key(self, event):
        if event.key == "exclamation_mark":
            secret_local = "the ferryman did it"
            raise RuntimeError(f"A fault with {len(secret_local)} characters near it")
        self.keys.append(event.character if event.is_printable else f"<{event.key}>")
        self.draw()

    def draw(self):
        seat = self.connection.seat
        who = self.connection.view().characters.get(seat.character)
        rows = [f"Seat of {who.name if who else seat.role}", f"{self.size.width}x{self.size.height}"]
        self.query_one(Static).update("\n".join([*rows, "".join(self.keys[-30:]), *self.lines[-5:]]))


class Hosted:
    def __init__(self, game, clients, make_app=Probe):
        self.game, self.table, self.clients = game, game.table, clients
        self.apps = []
        """Weak references, oldest first."""

        def make_and_note(connection, driver_class):
            app = make_app(connection, driver_class)
            self.apps.append(weakref.ref(app))
            return app

        self.table.hosting = Host(self.table, make_and_note)
        self.gm = Connection(self.table, GM)
        game.do("host bind=127.0.0.1 port=0")

    @property
    def port(self):
        return int(self.table.hosting.address.rpartition(":")[2])

    @property
    def app(self):
        return self.apps[-1]()

    @property
    def connected(self):
        return [seat.name for seat in self.table.surroundings.seats if seat.connected]

    def invite(self, who):
        return self.game.do(f"invite {who}")["invite"]

    def ssh(self, invite, *options, **settings):
        return self.clients.ssh(self.port, invite["user"], invite["passphrase"], *options, **settings)

    async def join(self, who, showing="Seat of", **settings):
        """With an invite, or the name of someone to invite."""
        client = self.ssh(self.invite(who) if isinstance(who, str) else who, **settings)
        return await client.shows(showing)

    async def is_refused(self, invite, **settings):
        client = self.ssh(invite, **settings)
        return await client.ends() == 255 and "Permission denied" in client.output

    async def has_connected(self, *names):
        await until(lambda: self.connected == list(names), lambda: self.connected)
