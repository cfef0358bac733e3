"""Verbs for the players' seats: inviting, removing, and acting as one."""

import re
from pathlib import Path

from msgspec import to_builtins

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.hosting import REMOTE_GM, WATCHER, GuestList
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.world import CANNOT_HOST, World
from session_tui.errors import Incomplete, Refusal
from session_tui.exchange import paths
from session_tui.game.seat import Seat
from session_tui.text import listed

MAX_KEY_BYTES = 16_000
_PASTED_KEY = re.compile(r"(ssh|ecdsa|sk)-\S+\s+AAAA|-{4}")
_SEATS = {"gm": REMOTE_GM, "watch": WATCHER}


def guest_list(call: Call) -> GuestList:
    if call.services.hosting is None:
        raise Refusal(CANNOT_HOST)
    return call.services.hosting


def _name_of(call: Call, seat: Seat) -> str:
    if seat.role != "player":
        return "the GM" if seat.is_gm else "watchers"
    who = call.known.characters.get(seat.character)
    return who.name if who else f"{guest_list(call).invited()[seat]} (removed)"


def _seat_options(call: Call) -> list[str]:
    return [*call.party_names, "party", *_SEATS]


def _take_word(call: Call) -> Word:
    return call.words.take("a player's character, gm or watch", _seat_options(call))


def _seats_named(call: Call, word: Word) -> list[Seat]:
    seats = []
    for part in word.parts() or [word]:
        if seat := _SEATS.get(part.keyword):
            seats.append(seat)
            continue
        for who in (call.known.characters[key] for key in call.characters(part)):
            if who.npc:
                raise Refusal(f"{who.name} is an NPC, and has no seat.")
            seats.append(Seat("player", who.id, remote=True))
    return list(dict.fromkeys(seats))


def guard_lockout(call: Call, consequence: str, line: str) -> None:
    if call.seat.remote and not call.tx.force:
        raise Refusal(f"{consequence}, and only someone at the host could mend that. If you mean it: {line} force")


def show_guests(call: Call) -> None:
    hosting = guest_list(call)
    seated, invited = hosting.seated(), hosting.invited()
    rows = [(_name_of(call, s), f"user {user}", ("connected" if s in seated else "")) for s, user in invited.items()]
    call.show_rows(rows, if_none="Nobody is invited yet. Use invite WHO, invite gm or invite watch.")


def _take_key(call: Call) -> str | Path | None:
    """A pasted key has spaces, so it runs to the end of the line."""
    word = call.words.peek()
    if word is None or word.key != "key":
        call.words.option("key")
        return None
    given = call.words.free_text()[len("key=") :].strip(" \"'“”")
    if not given:
        raise Incomplete("Give a public key after key=.")
    if _PASTED_KEY.match(given):
        return given
    if call.seat.remote:
        raise Refusal("Paste the whole public key, as in key=ssh-ed25519 AAAA… A remote seat cannot read files.")
    return paths.source(given)


@verb("invite [WHO|gm|watch] [key=KEY]", "invite Mira", free_text=True)
def invite(call: Call) -> None:
    """Make the login for a seat, in place of its old one. With no name, list the invites.

    It gives a passphrase for SSH, and a link with its QR code for a phone, shown this once. To use an SSH key instead,
    paste the public key after key=. At the host's own keyboard you can name its file. gm is the full interface, over
    SSH only, and watch is a seat that only watches.
    """
    hosting = guest_list(call)
    if not call.words:
        call.words.offer(_seat_options(call))
        show_guests(call)
        return
    seats = _seats_named(call, _take_word(call))
    key = _take_key(call)
    call.words.finish()
    if key is not None and seats[1:]:
        raise Refusal("A key belongs to one person, so name one seat.")
    guests = {seat: _name_of(call, seat) for seat in seats}
    if replaced := [name for seat, name in guests.items() if seat in hosting.invited()]:
        call.tx.warn(f"This ends the earlier invite for {listed(replaced)}.")
    if call.seat.remote and REMOTE_GM in seats:
        call.tx.warn("It is your only way back in. Try it from a second terminal before you leave this one.")
    call.forecast(f"Invite {listed(guests.values())} with {'a new passphrase' if key is None else 'that key'}.")
    call.after_save.append(lambda world: _invite(call, world, guests, key))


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


def _take_invited(call: Call) -> list[Seat]:
    """By character, or by user name, which is all that a removed character has left."""
    word, invited = _take_word(call), guest_list(call).invited()
    call.words.finish()
    by_user = [seat for seat, user in invited.items() if user == names.fold(word.text) and seat.character]
    if by_user and not call.is_full_name(word):
        return by_user
    namesakes = [seat for seat in by_user if seat.character not in call.known.characters]
    named = _seats_named(call, word)
    if seats := [seat for seat in named if seat in invited] + namesakes:
        return seats
    raise Refusal(f"There is no invite for {listed(_name_of(call, seat) for seat in named)}.")


@verb("revoke WHO|gm|watch", "revoke Mira")
def revoke(call: Call) -> None:
    """End an invite and disconnect its seat. Undo cannot bring it back."""
    seats = _take_invited(call)
    whom = listed(_name_of(call, seat) for seat in seats)
    if REMOTE_GM in seats:
        guard_lockout(call, "That would lock you out", "revoke gm")
    call.forecast(f"End the invite for {whom}.")
    call.after_save.append(lambda world: world.hosting.revoke(seats))
    call.show(f"Ended the invite for {whom}.")


@verb("kick WHO|gm|watch", "kick Mira")
def kick(call: Call) -> None:
    """Disconnect a seat. It can join again; revoke keeps it out."""
    hosting = guest_list(call)
    seats = [seat for seat in _take_invited(call) if seat in hosting.seated()]
    if not seats:
        raise Refusal("Nobody is connected in that seat.")
    whom = listed(_name_of(call, seat) for seat in seats)

    def disconnect(world: World) -> None:
        for seat in seats:
            world.hosting.kick(seat, "The GM has disconnected you.")

    call.forecast(f"Disconnect {whom}.")
    call.after_save.append(disconnect)
    call.show(f"Disconnected {whom}.")


@verb("as WHO COMMAND", "as Mira status", free_text=True, first="character")
def as_(call: Call) -> None:
    """Run a command as that player's seat would, and get the reply that they would. as watch is a watcher."""
    word = call.words.take("a player's character", [*call.party_names, "watch"])
    who = None if word.keyword == "watch" else call.character(word)
    if who and who.npc:
        raise Refusal(f"{who.name} is an NPC, and has no seat.")
    line = call.words.free_text()
    if not line:
        raise Incomplete("Give the command to run.")
    call.handover = Seat("player", who.id, remote=True) if who else WATCHER, line
