"""What can be done with a whole list, with the fight and with the clock, and the deeds that belong to no row."""

from collections.abc import Iterator

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.offers.scenes import cuts, for_whole_party
from session_tui.commands.parameters.recipes import recipes_within_reach
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.bestiary import creatures, encounters, entries
from session_tui.commands.verbs.characters import health, party
from session_tui.commands.verbs.combat import fights
from session_tui.commands.verbs.downtime import agenda, calendar, clock, living, recipes, routines, starting
from session_tui.commands.verbs.files import calendars, exporting, importing, vaults, wording
from session_tui.commands.verbs.goods import accounts, loot, purses
from session_tui.commands.verbs.hosting import invites, listening
from session_tui.commands.verbs.reference.lookups import LookUpEntry
from session_tui.commands.verbs.reference.reloading import ReloadRules
from session_tui.commands.verbs.requests.answering import AcceptProposals, AskForRoll
from session_tui.commands.verbs.rolling import checks, contests, dice, odds
from session_tui.commands.verbs.story import log, messages, pages, random_tables, recap, scenes, search, undoing
from session_tui.game.calendar import calendar_of
from session_tui.game.characters.health import living_party, living_party_on_stage
from session_tui.game.model.characters import Character
from session_tui.game.model.requests import Proposal
from session_tui.game.requests import grants
from session_tui.game.sheets import sheet


def _heroes(scope: Scope, in_any_scene: bool = False) -> tuple[str, ...]:
    return tuple((living_party if in_any_scene else living_party_on_stage)(scope.known, scope.rules))


def _sweeping(scope: Scope) -> Iterator[Offer]:
    here = (who for who in scope.known.characters.values() if who.npc and not who.off_stage)
    if any(who.down or sheet.is_dead(scope.rules, who) for who in here):
        yield Offer("party.sweep", "Clear the fallen away", party.RemoveFallen)


def _rests(scope: Scope) -> Iterator[Offer]:
    if scope.known.turn or not _heroes(scope):
        return
    for kind in scope.rules.rests:
        yield Offer(f"rest.{kind}", f"Take a {kind} rest", health.TakeRest, {"kind": kind}, asks=True)
    if not scope.rules.rests:
        yield Offer("party.rest", "Rest", health.TakeRest, asks=True)


def for_party(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield from for_whole_party(scope) if scope.seat.is_gm else ()
    yield Offer("party.add", "Add a character", party.AddCharacter)
    yield Offer("character.npc", "Improvise NPCs", party.ImproviseNpcs)
    yield Offer("bestiary.spawn", "Bring in from the bestiary", encounters.SpawnCreatures)
    yield from _sweeping(scope)
    if scope.seat.is_gm and (heroes := _heroes(scope)):
        them, who = {"who": heroes}, ("who",)
        yield Offer("party.check", "Roll a check for the party", checks.MakeCheck, them, open=who)
        yield Offer("party.ask", "Ask the players to roll", AskForRoll, them, open=who)
        yield from _rests(scope)
        whole = {"who": _heroes(scope, in_any_scene=True)}
        yield Offer("party.experience", "Give experience", health.AwardExperience, whole, open=who)
        yield Offer("inventory.loot", "Enter loot", loot.EnterLoot)
        yield Offer("inventory.split", "Share coins out", purses.SplitCoins)
    yield Offer("party.import", "Import characters from a file", importing.ImportFile, is_rare=True)


def for_fight(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    known = scope.known
    if not known.turn and known.characters:
        yield Offer("fight.begin", "Start a fight", fights.StartFight, asks=True)
    yield Offer("character.npc", "Improvise NPCs", party.ImproviseNpcs)
    yield Offer("bestiary.spawn", "Bring in from the bestiary", encounters.SpawnCreatures)
    if known.turn and known.characters.keys() - known.combatants.keys():
        yield Offer("fight.join", "Bring someone into the fight", fights.JoinFight)
    yield from _sweeping(scope)
    if known.turn:
        if scope.seat.is_gm or known.turn.who == scope.seat.character:
            yield Offer("table.next", "Next turn" if scope.seat.is_gm else "End turn", fights.EndTurn)
        yield from cuts(scope)
        yield Offer("fight.odds", "Odds of the fight", odds.TellFightOdds)
        yield Offer("fight.begin", "End the fight", fights.EndFight)


def for_tasks(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("tasks.new", "Start a task", starting.StartTask)
    if any(recipes_within_reach(scope)):
        yield Offer("tasks.make", "Make from a recipe", starting.FollowRecipe)
    if not scope.own or grants.is_open(scope.known, scope.own.id):
        yield Offer("tasks.fill", "Fill idle days with paid work", living.FillDays, asks=True)
    if waiting := tuple(key for key, each in scope.known.requests.items() if isinstance(each, Proposal)):
        yield Offer("tasks.accept_all", "Accept every proposal", AcceptProposals, {"requests": waiting})
    yield Offer("tasks.remind", "Set a reminder", clock.SetReminder)
    yield Offer("inventory.every", "Repeat rent, wages or rations", routines.StartRoutine)
    yield Offer("tasks.grant", "Give players days to fill", living.GrantDays)
    yield Offer("tasks.write", "Write a recipe", recipes.WriteRecipe, is_rare=True)


def for_contests(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("contests.new", "Start a contest", contests.StartContest)


def for_library(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    if scope.seat.role != "watcher":
        yield Offer("notebook.new", "Add a page or handout", pages.BeginPage)
    yield Offer("table.scene", "Go to a scene", scenes.GoToScene, asks=True)
    yield Offer("scene.prepare", "Add a scene", scenes.PrepareScene)
    yield Offer("bestiary.new", "Write a creature", creatures.EditEntry)
    yield Offer("bestiary.prepare", "Prepare an encounter", encounters.PrepareEncounter)
    yield Offer("bestiary.keep", "Keep an NPC in the bestiary", entries.KeepInBestiary, is_rare=True)
    yield Offer("bestiary.import", "Import creatures", importing.ImportFile, {"target": "bestiary"}, True)
    yield Offer("notebook.import", "Import an Obsidian vault", vaults.ImportVault, {"notes": True}, True)
    yield Offer("rules.import", "Import the wording of the rules", wording.ImportWording, {"rules": True}, True)
    yield Offer("notebook.export", "Export as an Obsidian vault", vaults.ExportVault, {"what": "notes"}, True)


def for_clock(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    known = scope.known
    is_due = known.reminders or known.routines or any(task.status == "working" for task in known.tasks.values())
    if is_due and not known.turn:
        yield Offer("tasks.onward", "Go on to what is due next", clock.AdvanceToNext)
    yield Offer("table.advance", "Pass time", clock.AdvanceClock, asks=True)
    if is_due and not known.turn:
        yield Offer("clock.forecast", "Forecast the coming days", odds.TellForecast)
    yield Offer("clock.hour", "Go on to a date or a time of day", clock.AdvanceToDate)
    yield from _rests(scope)
    yield Offer("clock.month", "See the month", agenda.ShowMonth)
    yield Offer("clock.later", "See a later month", agenda.ShowMonth, is_rare=True, asks=True)
    yield Offer("clock.agenda", "List what is due", agenda.ShowAgenda, is_rare=True, asks=True)
    yield Offer("clock.travel", "Travel", living.MakeJourney)
    yield Offer("clock.watches", "Keep watches through a night", living.KeepWatches, asks=True)
    yield Offer("tasks.remind", "Set a reminder", clock.SetReminder)
    yield Offer("clock.calendar", "Set the calendar", calendar.SetCalendar, is_rare=True, asks=True)
    if calendar_of(known, scope.rules).months:
        yield Offer("clock.festival", "Add a festival", calendar.AddFestival, is_rare=True)
        yield Offer("clock.leap", "Add leap days", calendar.AddLeapRule, is_rare=True)
    yield Offer("clock.moon", "Add a moon", calendar.AddMoon, is_rare=True)
    yield Offer("clock.event", "Name a day", calendar.AddEvent, is_rare=True)
    if any(calendar.droppable(calendar_of(known, scope.rules))):
        yield Offer("clock.unmark", "Take something out of the calendar", calendar.DropFromCalendar, is_rare=True)
    yield Offer("clock.import", "Import a calendar", calendars.ImportCalendar, {"calendar": True}, True)


def for_table(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    is_gm = scope.seat.is_gm
    yield from cuts(scope)
    yield Offer("table.dice", "Roll dice", dice.ThrowDice)
    yield Offer("table.say", "Say in every scene" if scope.known.apart else "Say to the table", messages.SayToTable)
    yield Offer("table.whisper", "Whisper", messages.WhisperTo)
    yield Offer("table.note", "Write a note", messages.WriteNote)
    yield Offer("table.recap", "The story so far", recap.TellRecap)
    yield Offer("table.draw", "Draw from a table", random_tables.DrawFromTable)
    yield Offer("table.prices", "Look up a price", accounts.ShowPrices, asks=True)
    yield Offer("table.rules", "Look up a rule", LookUpEntry, is_rare=True, asks=True)
    yield Offer("table.search", "Find", search.FindAnything, is_rare=True)
    yield Offer("table.search_log", "Search the log", log.ShowLog, is_rare=True, asks=True)
    yield Offer("table.session", "Begin a new session", log.BeginSession, asks=True)
    yield Offer("table.host", "Host the table", listening.HostTable, asks=True)
    yield Offer("table.invite", "Invite players", invites.InviteGuests)
    yield Offer("log.retract", "Take back an earlier step", undoing.RetractStep, is_rare=True)
    if is_gm:
        yield Offer("table.price", "Set a price", accounts.SetPrice, is_rare=True)
    yield Offer("table.invites", "List the invites", invites.ListInvites, is_rare=True, asks=True)
    yield Offer("table.kick", "Disconnect someone", invites.KickGuests, is_rare=True)
    yield Offer("table.revoke", "End an invite", invites.RevokeInvites, is_rare=True)
    yield Offer("table.unhost", "Stop hosting", listening.StopHosting, is_rare=True, asks=True)
    yield Offer("table.import", "Import from a file", importing.ImportFile, is_rare=True)
    yield Offer("table.export", "Export sheets", exporting.ExportSheets, is_rare=True)
    yield Offer("table.export_recap", "Export the story", exporting.ExportRecap, {"what": "recap"}, True)
    yield Offer("table.reload", "Load the rules again", ReloadRules, is_rare=True, asks=True)
