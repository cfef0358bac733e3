"""Commands that give seats their logins, and take them away."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import to_builtins

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.hosting import REMOTE_GM, GuestList
from session_tui.commands.parameters.seats import SomeSeats
from session_tui.commands.world import CANNOT_HOST, World
from session_tui.errors import Incomplete, Refusal
from session_tui.game.seat import Seat
from session_tui.grammar.declaring import Key, Label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.own_words import FreeText
from session_tui.grammar.setting import Setting
from session_tui.text import listed

MAX_KEY_BYTES = 16_000
_PASTED_KEY = re.compile(r"(ssh|ecdsa|sk)-\S+\s+AAAA|-{4}")


def guest_list(call: Call) -> GuestList:
    if call.services.hosting is None:
        raise Refusal(CANNOT_HOST)
    return call.services.hosting


def _name_of(call: Call, seat: Seat) -> str:
    if seat.role != "player":
        return "the GM" if seat.is_gm else "watchers"
    who = call.known.characters.get(seat.character)
    return who.name if who else f"{guest_list(call).invited()[seat]} (removed)"


def guard_lockout(call: Call, consequence: str, line: str) -> None:
    if call.seat.remote and not call.tx.force:
        raise Refusal(f"{consequence}, and only someone at the host could mend that. If you mean it: {line} force")


def show_guests(call: Call) -> None:
    hosting = guest_list(call)
    seated, invited = hosting.seated(), hosting.invited()
    rows = [(_name_of(call, s), f"user {user}", ("connected" if s in seated else "")) for s, user in invited.items()]
    call.show_rows(rows, if_none="Nobody is invited yet.", advice="Use invite WHO, invite gm or invite watch.")


def _refuse_npcs(call: Call, seats: tuple[Seat, ...]) -> None:
    for seat in seats:
        if (who := call.known.characters.get(seat.character)) and who.npc:
            raise Refusal(f"{who.name} is an NPC, and has no seat.")


class PublicKeyText(FreeText):
    """A public key or the name of its file. A pasted key has spaces, so it runs to the end of the line."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if not (text := at.rest_as_typed().strip(" \"'“”")):
            raise Incomplete("Give a public key after key=.")
        return (match.giving(text) for match in super().read(at))


@verb("invite", "invite Mira", free_text=True)
class InviteGuests(Command, frozen=True, kw_only=True):
    """Make the login for a seat, in place of its old one.

    It gives a passphrase for SSH, and a link with its QR code for a phone, shown this once. To use an SSH key instead,
    paste the public key after key=. At the host's own keyboard you can name its file. gm is the full interface, over
    SSH only, and watch is a seat that only watches.
    """

    seats: Annotated[tuple[Seat, ...], SomeSeats(), Label("Who")]
    key: Annotated[str, PublicKeyText("a public key", "KEY"), Key(), Label("Public key", folded=True)] = ""

    def run(self, call: Call) -> None:
        _refuse_npcs(call, self.seats)
        hosting, key = guest_list(call), self._key_or_its_file(call)
        guests = {seat: _name_of(call, seat) for seat in self.seats}
        if replaced := [name for seat, name in guests.items() if seat in hosting.invited()]:
            call.tx.warn(f"This ends the earlier invite for {listed(replaced)}.")
        if call.seat.remote and REMOTE_GM in self.seats:
            call.tx.warn("It is your only way back in. Try it from a second terminal before you leave this one.")
        call.forecast(f"Invite {listed(guests.values())} with {'a new passphrase' if key is None else 'that key'}.")
        call.after_save.append(lambda world: _invite(call, world, guests, key))

    def _key_or_its_file(self, call: Call) -> str | Path | None:
        if not self.key:
            return None
        if len(self.seats) != 1:
            raise Refusal("A key belongs to one person, so name one seat.")
        if _PASTED_KEY.match(self.key):
            return self.key
        if call.seat.remote:
            raise Refusal("Paste the whole public key, as in key=ssh-ed25519 AAAA… A remote seat cannot read files.")
        return call.scope.files.source(self.key)


def _invite(call: Call, world: World, guests: dict[Seat, str], key: str | Path | None) -> None:
    hosting = world.hosting
    invitations = hosting.invite(guests, world.read_text(key, MAX_KEY_BYTES) if isinstance(key, Path) else key)
    for (seat, name), invitation in zip(guests.items(), invitations, strict=True):
        # A GM who was cut off here would never see the new passphrase.
        if seat != call.seat:
            hosting.kick(seat, "The GM has made a new invite for this seat. Ask for it.")
        call.show(f"Invite for {name}" + (", shown only this once" if key is None else ""), "heading")
        for line in (*invitation.lines, *invitation.qr):
            call.show(line)
    for note in dict.fromkeys(note for invitation in invitations for note in invitation.notes):
        call.show(note, "note")
    call.reply.extra |= {"invite": to_builtins(invitations[0]), "invites": to_builtins(invitations)}


@verb("invite")
class ListInvites(Command, frozen=True, kw_only=True):
    """With no name, it lists the invites."""

    def run(self, call: Call) -> None:
        show_guests(call)


InvitedSeats = Annotated[tuple[Seat, ...], SomeSeats(by_user_too=True)]


def _with_invites(call: Call, named: tuple[Seat, ...]) -> list[Seat]:
    if seats := [seat for seat in named if seat in guest_list(call).invited()]:
        return seats
    _refuse_npcs(call, named)
    raise Refusal(f"There is no invite for {listed(_name_of(call, seat) for seat in named)}.")


@verb("revoke", "revoke Mira")
class RevokeInvites(Command, frozen=True, kw_only=True):
    """End an invite and disconnect its seat. Undo cannot bring it back."""

    seats: InvitedSeats

    def run(self, call: Call) -> None:
        seats = _with_invites(call, self.seats)
        whom = listed(_name_of(call, seat) for seat in seats)
        if REMOTE_GM in seats:
            guard_lockout(call, "That would lock you out", "revoke gm")
        call.forecast(f"End the invite for {whom}.")
        call.after_save.append(lambda world: world.hosting.revoke(seats))
        call.show(f"Ended the invite for {whom}.")


@verb("kick", "kick Mira")
class KickGuests(Command, frozen=True, kw_only=True):
    """Disconnect a seat. It can join again; revoke keeps it out."""

    seats: InvitedSeats

    def run(self, call: Call) -> None:
        hosting = guest_list(call)
        seats = [seat for seat in _with_invites(call, self.seats) if seat in hosting.seated()]
        if not seats:
            raise Refusal("Nobody is connected in that seat.")
        whom = listed(_name_of(call, seat) for seat in seats)

        def disconnect(world: World) -> None:
            for seat in seats:
                world.hosting.kick(seat, "The GM has disconnected you.")

        call.forecast(f"Disconnect {whom}.")
        call.after_save.append(disconnect)
        call.show(f"Disconnected {whom}.")
