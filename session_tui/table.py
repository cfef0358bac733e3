"""The single writer. It takes commands one at a time, saves each, and only then tells the seats."""

import logging
import random
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

import msgspec

from session_tui.commands.hosting import REMOTE_GM, WATCHER, Hosting
from session_tui.commands.reply import Reply, refused
from session_tui.commands.world import Manuscript, World
from session_tui.dice.cup import Cup
from session_tui.errors import Refusal
from session_tui.game.bestiary.volumes import Bestiary
from session_tui.game.binder import Binder
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.deeds.model import Deed
from session_tui.game.goods import ledger
from session_tui.game.journal import Head, JournalEntry
from session_tui.game.model.ids import CharacterId, ShelfId
from session_tui.game.patch import Patch, difference
from session_tui.game.seat import GM, Seat
from session_tui.game.transaction import Transaction
from session_tui.rules import load
from session_tui.rules.model import Ruleset
from session_tui.storage.campaign import Campaign
from session_tui.storage.places import log_file
from session_tui.storage.sources import without_folders
from session_tui.structs import replace
from session_tui.text import clean
from session_tui.views.log import alerts, read_lines
from session_tui.views.model import Presence, Surroundings
from session_tui.views.narrator.telling import texts
from session_tui.views.rolls import roll_reports

if TYPE_CHECKING:
    import asyncio
    from concurrent.futures import Executor

    from session_tui.commands.call import Call
    from session_tui.commands.command import Declaration

MAX_UNDO_STEPS = 500
MAX_FAULTS_TOLD = 5
LOOKOUT_SECONDS = 2
INTERNAL_FAULT = "Something went wrong inside session-tui, and nothing has changed."

logger = logging.getLogger(__name__)


class Listener(Protocol):
    """Whatever the table tells of each change, which is mostly a seat's connection."""

    seat: Seat
    present: bool
    """False for a screen that only shows what the seat would see."""

    def hear(self, entry: JournalEntry | None) -> None:
        """Something may have changed. The entry, if there is one, is on disk."""


class Table:
    """An open campaign with its rules and its seats. Every change to the game goes through `send`."""

    def __init__(self, campaign: Campaign, seed: int | None = None) -> None:
        self.campaign = campaign
        self.rules = self._load_rules(campaign.head.state.ruleset)
        self.hosting: Hosting | None = None
        self.bestiary = Bestiary(campaign.unshelve, campaign.notify, lambda: self.rules.library)
        self.binder = Binder(campaign.notify)
        self.files_folder: Path | None = None
        """The one folder in which the GM's SSH seat may read and write, if `serve` was given one."""
        self.arrivals = 0
        """How many times missing files have come. What a seat has read of the log or the shelf is then out of date."""
        self._lookout: asyncio.TimerHandle | None = None
        self._listeners: list[Listener] = []
        # Players see many rolls, which would give away the state of a seeded generator.
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    @cached_property
    def turn_to_write(self) -> "asyncio.Lock":
        import asyncio  # A script never needs it, and it is slow to import.

        return asyncio.Lock()

    @cached_property
    def guests_reader(self) -> "Executor":
        """One thread for all players' searches, so that together they take no more from the GM than one does."""
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(max_workers=1)

    @classmethod
    def open(cls, folder: Path, seed: int | None = None) -> Self:
        campaign = Campaign.open(folder)
        try:
            table = cls(campaign, seed)
            table._upgrade()
            return table
        except BaseException:
            campaign.close()
            raise

    def _upgrade(self) -> None:
        """Bring content from an earlier format up to date, in one entry that is no step."""
        before = self.campaign.head
        if before.content_format is None:
            return
        from session_tui import upgrading

        draft = before.state.draft()
        tx = Transaction(draft, self.rules, Cup(self._face), unshelve=self.campaign.unshelve, binder=self.binder)
        obstacles = upgrading.upgrade(tx)
        for obstacle in obstacles:
            self.campaign.notify(f"Part of this campaign has yet to be upgraded. {obstacle}")
        if obstacles and tx.state == before.state:
            return
        seq, deeds = before.seq + 1, (Deed("upgraded"), *tx.deeds)
        mark = before.content_format if obstacles else None
        head = replace(before, state=tx.state, seq=seq, content_format=mark, upgraded_at=seq)
        entry = JournalEntry(seq=seq, clock=tx.state.clock, session=head.session, deeds=deeds)
        self.campaign.commit(head, entry, tx.shelved)
        for notice in (*texts(deeds, GM), *tx.warnings):
            self.campaign.notify(notice)
        self.publish(entry)

    def _upgrade_again(self, call: "Call") -> None:
        """Upgrade the old content that an undo, redo or retraction of a step from before the upgrade brings back."""
        step = call.reverses.seq if call.reverses else call.retracts
        if step is None or step > self.campaign.head.upgraded_at:
            return
        from session_tui import upgrading

        if obstacles := upgrading.upgrade(call.tx):
            raise Refusal(obstacles[0])

    def notice_arrivals(self) -> None:
        """If files that were missing have come, finish any upgrade that waited for them, and tell the seats."""
        if not self.campaign.take_arrivals():
            return
        self.arrivals += 1
        try:
            self._upgrade()
        except Refusal as refusal:
            self.campaign.notify(str(refusal))
        self.publish()

    def _keep_lookout(self) -> None:
        """Notice arrivals every little while, so that screens show them though nobody sends a command."""
        import asyncio

        def look() -> None:
            self._lookout = loop.call_later(LOOKOUT_SECONDS, look, context=Context())
            if not self.turn_to_write.locked():
                self.notice_arrivals()

        with suppress(RuntimeError):  # Without a loop there is no screen, and each command looks for itself.
            loop = asyncio.get_running_loop()
            self._lookout = self._lookout or loop.call_later(LOOKOUT_SECONDS, look, context=Context())

    async def wind_down(self) -> None:
        """Say goodbye to the remote seats, while there is still an event loop to do it."""
        if self.hosting:
            self.hosting.stop()
            await self.hosting.wait_stopped()

    def close(self) -> None:
        if self._lookout:
            self._lookout.cancel()
        try:
            if self.hosting:
                self.hosting.stop()
        finally:
            self.campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load_rules(self, key: str) -> Ruleset:
        if key in load.SHIPPED:
            return load.load_shipped(key)
        try:
            bundle = msgspec.json.decode(self.campaign.unshelve(ShelfId(key)), type=load.Bundle)
        except (msgspec.MsgspecError, Refusal) as error:
            from session_tui.storage.recovery.verifying import rules_advice

            advice = rules_advice(self.campaign.folder)
            raise Refusal(f"This campaign's ruleset cannot be read. {str(error).rstrip('.')}. {advice}") from None
        rules = load.build(bundle, is_stored=True)
        for fault in rules.left_out[:MAX_FAULTS_TOLD]:
            self.campaign.notify(f"This part of your ruleset is left out until you mend it and reload it. {fault}")
        return rules

    @property
    def present(self) -> frozenset[CharacterId]:
        """The ids of the characters whose players are connected."""
        return frozenset(each.seat.character for each in self._listeners if each.present and each.seat.character)

    def has_screen(self, seat: Seat) -> bool:
        """Whether something listens for this seat, which for a script nothing does."""
        return any(each.seat == seat for each in self._listeners)

    def has_seat(self, seat: Seat) -> bool:
        """A player has one only while their character is in the party."""
        who = self.campaign.head.state.characters.get(seat.character)
        return seat.role != "player" or (who is not None and not who.npc)

    @property
    def surroundings(self) -> Surroundings:
        head, address = self.campaign.head, self.hosting.address if self.hosting else ""
        connected = {each.seat for each in self._listeners if each.present and each.seat.remote}
        expected = connected.union(self.hosting.invited() if self.hosting and address else ())
        party = (who for who in head.state.characters.values() if not who.npc and not who.hidden) if expected else ()
        named = {Seat("player", who.id, True): who.name for who in party} | {REMOTE_GM: "GM", WATCHER: "watch"}
        relay = self.hosting.relay if self.hosting else None
        return Surroundings(
            campaign=self.campaign.name,
            session=head.session,
            session_title=head.session_title,
            hosting=address,
            relay=relay.state if relay else "",
            relay_text=relay.text if relay else "",
            seats=tuple(Presence(name=name, connected=s in connected) for s, name in named.items() if s in expected),
        )

    def add_listener(self, listener: Listener) -> None:
        self._listeners.append(listener)
        self._keep_lookout()
        self.publish()

    def remove_listener(self, listener: Listener) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)
            self.publish()

    def publish(self, entry: JournalEntry | None = None) -> None:
        """The GM hears first, and no seat's failure keeps the others from hearing."""
        for listener in sorted(self._listeners, key=lambda each: not each.seat.is_gm):
            try:
                listener.hear(entry)
            except Exception:
                logger.exception("A seat failed to take an update")

    def send(self, seat: Seat, line: str, manuscript: Manuscript | None = None) -> Reply:
        self.notice_arrivals()
        return self.conclude(seat, line, self.work_out(seat, line, manuscript=manuscript))

    def declaration_of(self, seat: Seat, line: str) -> "Declaration | None":
        """What is declared of the command that a line means, if it means one."""
        from session_tui.commands.parser import parse
        from session_tui.commands.scope import scope_of

        with suppress(Exception):  # Running the line meets the same trouble, and reports it.
            return parse(line, scope_of(self, seat)).declared
        return None

    def look_up(self, seat: Seat, line: str) -> Reply:
        """Answer a line that only reads. It saves nothing, so it may run in a thread while other commands go on."""
        call = self.work_out(seat, line)
        return call if isinstance(call, Reply) else Reply(shown=call.reply.shown, extra=call.reply.extra)

    def work_out(
        self,
        seat: Seat,
        line: str,
        on_progress: Callable[[float], None] | None = None,
        manuscript: Manuscript | None = None,
    ) -> "Call | Reply":
        """The first half of `send`, which changes nothing in the game and so may run in a thread."""
        from session_tui.commands.interpreter import Interpreter  # The first frame does not wait for the verbs.

        try:
            call = Interpreter(self, seat, self._face, on_progress=on_progress).run(line)
            for step in call.when_sent:
                step(World(self.hosting, call.scope.reach, manuscript))
            return call
        except Refusal as refusal:
            return self._refusal_with_suggestions(seat, line, refusal)
        except Exception as error:
            return self._refusal(seat, error)

    def _refusal_with_suggestions(self, seat: Seat, line: str, refusal: Refusal) -> Reply:
        from session_tui.commands.suggestions import advise
        from session_tui.commands.trials import Advice

        try:
            advice = advise(self, seat, line, refusal)
        except Refusal:  # A part of the shelf that is missing costs only the suggestions.
            advice = Advice([])
        except Exception as error:
            return self._refusal(seat, error)
        told = advice.after(refusal)
        return refused(told, refusal.additions, advice.lines, told.removeprefix(refusal.cause).strip())

    def conclude(self, seat: Seat, line: str, call: "Call | Reply") -> Reply:
        """The second half of `send`. No other command may come between the two."""
        reply = self._conclude(seat, line, call)
        notices = self.campaign.take_notices() if seat.is_gm else []
        if news := [notice for notice in notices if notice not in (reply.error or "")]:
            return replace(reply, warnings=[*reply.warnings, *news])
        return reply

    def _conclude(self, seat: Seat, line: str, call: "Call | Reply") -> Reply:
        if isinstance(call, Reply):
            return call
        try:
            self._upgrade_again(call)
            reply = self._reply(call)
            entry = self._save(call, clean(line).strip())
        except Exception as error:
            return self._refusal(seat, error)
        try:
            for step in call.after_save:
                step(World(self.hosting, call.scope.reach))
        except Exception as error:
            failure = self._refusal(seat, error)
            reply = replace(reply, warnings=[*reply.warnings, failure.error or ""]) if entry else failure
        self.publish(entry)
        return reply

    def _face(self, sides: int) -> int:
        """What one die shows."""
        return self._random.randrange(sides) + 1

    def _refusal(self, seat: Seat, error: Exception) -> Reply:
        if isinstance(error, Refusal):
            return refused(str(error), error.additions, advice=error.advice)
        logger.error("A command failed", exc_info=error)
        return refused(INTERNAL_FAULT + (f" The details are in {log_file()}" if seat.is_gm else ""))

    def _reply(self, call: "Call") -> Reply:
        tx, reply = call.tx, call.reply
        reply.logged = read_lines(tx.deeds, tx.seat, moment(calendar_of(tx.state, self.rules), tx.state.clock))
        reply.rolls, reply.advice = roll_reports(tx.rolls, tx.seat), tx.advice
        reply.warnings, reply.winner = list(dict.fromkeys([*tx.warnings, *alerts(tx.alerts, tx.seat)])), tx.winner
        return reply

    def _save(self, call: "Call", command: str) -> JournalEntry | None:
        tx, before = call.tx, self.campaign.head
        patch = None if call.reverses or not call.is_step else difference(before.state, tx.state)
        patch = patch or (Patch({}, {}) if call.is_gms_roll else None)
        if patch is None and not tx.deeds:
            return None
        shelved = tx.shelved
        if tx.state.ruleset != before.state.ruleset and shelved:
            self.campaign.shelve(shelved)  # In a file of its own, so that opening never searches the packs for it.
            shelved = []
        if call.when_sent:  # It may have read a file.
            command = without_folders(command)
        rules = self.rules if tx.state.ruleset == before.state.ruleset else self._load_rules(tx.state.ruleset)
        head = _next_head(before, call, is_step=patch is not None)
        entry = JournalEntry(
            seq=head.seq,
            clock=tx.state.clock,
            session=head.session,
            author=tx.seat.character,
            command=command if patch else "",
            deeds=tuple(tx.deeds),
            patch=patch,
            moves=ledger.balanced(before.state, tx.state, tx.moves) if patch else (),
            retracts=call.retracts,
            reverses=call.reverses.seq if call.reverses else None,
        )
        try:
            self.campaign.commit(head, entry, shelved)
        except Refusal:
            if tx.seat.is_gm:
                raise
            raise Refusal("The host could not save that, so nothing has changed. Tell the GM.") from None
        self.rules = rules
        return entry


def _next_head(head: Head, call: "Call", is_step: bool) -> Head:
    head = replace(head, state=call.tx.state, seq=head.seq + 1)
    if call.session_title is not None:
        head = replace(head, session=head.session + 1, session_title=call.session_title)
    if call.reverses and head.undo[-1:] == (call.reverses.seq,):
        return replace(head, undo=head.undo[:-1], redo=(*head.redo, call.reverses.seq))
    if call.reverses:
        return replace(head, undo=(*head.undo, call.reverses.seq), redo=head.redo[:-1])
    return replace(head, undo=(*head.undo[1 - MAX_UNDO_STEPS :], head.seq), redo=()) if is_step else head
