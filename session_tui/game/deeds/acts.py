"""The kinds of deed, each with the fields that it has beside `who`. A word after a dot is a key of `facts`.

These names and keys are saved, so one that has been released never changes its meaning.
"""

from typing import Literal

RollAct = Literal[
    "checked",  # name, how (aid or prelude), roll, bar, verdict, seconds, .task
    "summed",  # name, roll: the arithmetic of one side of an attack or contest
    "meant",  # verdict, whom: what an opposed roll's outcome means
    "rolled-unseen",  # name
    "too-hurt",  # name, how (distracted)
    "remarked",  # text: a note on a skill, a power or an item
    "ruled",  # text: what the ruleset's own roll came to
    "prompted",  # text: something that the ruleset leaves to the GM
    "rolled",  # roll, names (the labels): dice for their own sake
    "threw",  # roll: the dice behind an amount
    "stored",  # name, amount
    "unaimed",  # name, seconds: an effect for someone who has no sheet
    "wasted",  # .price
    "forced",  # text: the objection that was overruled
    "unpaid",  # text: what they lack, for want of which the rest of a rule is not done
    "rule-failed",  # text: the refusal that it met
    "tied",  # whom; or with a stored total, .own and .rival: the dice that settled it
    "beat",  # whom, amount (the margin), how (what broke a tie), name, ref, .won, .lost, .needed, .exchange, .scores
    "to-roll",  # name, ref, .check, .exchange: a side whose player is asked
    "rolled-side",  # name, ref, roll: while its exchange waits for others
    "set-back",  # name, ref, text: an outcome that could end the contest
    "matched",  # whom, amount, .too: those who met one total
    "won",  # name, ref, text (the stake)
    "conceded",  # name, ref
    "called-off",  # whom, name, ref
]
FightAct = Literal[
    "attacked",  # whom, name (the weapon), how (the defence), roll, bar, verdict, .own (the number that was replaced)
    "challenged",  # whom, name (the weapon), names (the defences to choose from)
    "guarded",  # bar, amount: what the number that was attacked is made of
    "threatened",  # roll, bar, verdict: the roll to confirm a critical hit
    "veiled",  # roll, amount, verdict: the roll against a chance in 100 to miss
    "critical",
    "dealt",  # roll, amount, unseen, .times: the damage of a hit
    "used-power",  # whom, name, how (spell), .save
    "resisted",  # parts: each reduced
    "reduced",  # how (immune, resists, vulnerable or reduction), name, shifts
    "began-casting",  # whom, name
    "may-react",  # whom (who set it off), names
    "reacted",  # how (the kind of action)
    "let-pass",
    "turned",  # whom (the attacker)
    "softened",  # name, shifts
    "countered",  # name
    "spared",
    "reaction-set",  # name, how
    "may-resist",  # name (the pool), how (reroll, if it does not simply pass)
    "evaded",  # name (the feature)
    "passed-anyway",
    "fight-began",
    "fight-ended",  # amount (the round)
    "fight-summed-up",  # amount (the rounds), parts: each a fighter
    "fighter",  # name (which its copies share), how (fell or stands)
    "bounty",  # amount, .each
    "joined",
    "left",
    "initiative",  # roll
    "initiative-set",  # shifts
    "moved",  # how (before or after), whom
    "changed-zone",  # name (none if blank), .origin
    "zone-described",  # name, names (its circumstances)
    "zone-removed",  # name
    "round",  # amount
    "turn",
    "turn-taken",
    "surprised",
    "held",  # how (delay or ready), text
    "acted",  # how, text
    "unacted",  # how
    "downed",
    "raised",
]
PersonAct = Literal[
    "added",  # whom, .hidden, .off_stage, .in_fight
    "appeared",  # whom. Only players are told so
    "filled-in",  # facts (the fields)
    "hit-dice",  # name (the dice), names (what each copy got)
    "renamed",  # name (the new one)
    "renumbered",  # name (the new one)
    "hidden",
    "vanished",  # Only players are told so
    "revealed",  # name (the earlier one)
    "came",  # whom
    "went",  # whom
    "parted",  # whom: heroes who are no longer in the hearer's scene
    "meanwhile",  # name (the scene): a player who is off stage did all this
    "placed",  # whom, name (the scene), how (party)
    "removed",  # .in_fight
    "benched",
    "unbenched",
    "edited",  # shifts
    "updated",  # shifts: from a file
    "power-saved",  # name, shifts, how (saved or gone), .unknown (it is a secret item's)
    "pool-set",  # name, shifts
    "pool-changed",  # name, shifts
    "recharged",  # name, roll, verdict
    "experience",  # amount, shifts
    "may-level",  # amount
    "levelled",  # amount (the level), name (their classes), names (what is new), shifts
    "harmed",  # amount, shifts, how (the state that they are in)
    "healed",  # as harmed
    "hit-points-set",  # shifts, how
    "unharmed",
    "temporary",  # shifts
    "bruised",  # amount, shifts, how (their health in words, if that has changed): nonlethal damage
    "soothed",  # the same, as it is taken off
    "died",
    "stabilized",
    "dying",  # whom
    "dying-turn",  # text
    "wounded",  # how, amount (the penalty), seconds
    "wound-waits",  # how
    "treated",  # how, date, seconds (how much sooner)
    "untreatable",  # how
    "mended",  # how, amount
    "affected",  # name, amount (its value), shifts, how (kept), whom (whose turn ends it), and the facts of its terms
    "immune",  # name
    "lessened",  # name, shifts
    "effect-ended",  # name, how (one)
    "effect-acted",  # name
    "rested",  # how: its kind; name: what that is called, if the ruleset says
    "rested-nightly",  # whom
    "rest-cut-short",
]
GoodsAct = Literal[
    "item",  # name, amount, names (its qualities and price), text (its notes). Other deeds have an item so too
    "holding",  # shifts: what one holder's purse or stack came to
    "got",  # an item, shifts
    "used",  # name, amount, whom, shifts
    "bought",  # name, amount, coins, shifts
    "sold",  # as bought
    "gave",  # whom, name and amount or coins, text, parts: each a holding
    "item-changed",  # parts: the item before and after
    "put-on",  # name, shifts: the stats that it changed
    "took-off",  # as put-on
    "earned",  # coins, text, shifts
    "paid",  # as earned
    "changed-coins",  # shifts
    "shared",  # whom, coins, text, .each, .rest
    "shares",  # whom, parts: each a holding
    "priced",  # name, shifts
    "priced-by-recipe",  # name, .price
    "recipe",  # name, parts: its words before and after
    "recipe-words",  # text, .needs
    "repeating",  # name, seconds, date, .until, .every
    "repeated",  # name, amount, .short
    "stopped-repeating",  # name
    "ran-short",  # whom, name (the item), how (shared)
    "fell-to",  # whom, name (the routine)
    "routine-came-up",  # name (the routine), amount (what its dice came to)
    "routine-check-failed",  # whom, name (the routine)
    "routine-failed",  # name, text (the refusal that it met)
    "routine-note",  # date, text
]
TimeAct = Literal[
    "task-began",  # name, ref, whom, how (queued). Every act of a task has its name and ref
    "task-terms",  # whom (who give aid), seconds, how (how often it is rolled), bar, and the facts of `tasks.terms`
    "task-changed",  # shifts
    "task-extended",  # date
    "task-taken-up",
    "task-set-aside",
    "task-waits",
    "task-lacks",  # .needs
    "task-used",  # .needs
    "task-paid",  # .price, shifts
    "task-counted",  # verdict
    "task-spoilt",
    "task-broken",
    "task-interrupted",  # seconds
    "task-done",  # date
    "task-failed-days",  # amount, .days, .latest
    "task-stalled",  # date
    "task-halted",  # date. Only players are told so
    "task-set",  # how (its status)
    "task-summed-up",  # amount (the attempts) or seconds, coins, .successes, .made, .pieces, .progress, .goal, .saved
    "made",  # an item
    "no-room",  # name, amount
    "improved",  # name, how (mended or masterwork)
    "requeued",  # shifts
    "granted",  # whom, seconds, date
    "filled",  # date
    "set-out",  # whom, name (the place), seconds
    "unfed",  # name
    "watches",  # whom, names (when each begins)
    "intruded",  # whom
    "advanced",  # seconds, date
    "stopped",  # seconds, amount (the limit that was reached), how (die)
    "was-going",  # date
    "statements",  # parts: each a statement
    "statement",  # .made, .got, .earned, .spent, .used, .learnt, .wounds, .hp, .owes
    "dated",  # shifts, or date if it is the same
    "calendar",  # .week, .year, .months
    "calendar-marked",  # how, name, amount, date, text, .every, .but_not, .year
    "reminder-set",  # text, seconds, date
    "reminded",  # text
]
RequestAct = Literal[
    "asked",  # name, how (blind), .target, .threat, .reason
    "asked-jointly",  # whom, how (oppose or aid)
    "dice-unused",  # names
    "typed",  # names (what their player typed beyond a roll). Only the GM is told
    "asked-again",
    # parts: each a change that waits; .source, .basis, .typed, .faces (typed), .unpaid (it spent no action),
    # .answers (it answers a roll that the GM asked for)
    "proposed",
    "offered",  # parts. Only players are told so
    "withdrew",  # as proposed
    "change",  # how (its kind), and what `changes/descriptions.py` gives that kind
    "kept-item",  # name, amount, shifts
    "accepted",  # whom (those who must save), name (against what)
    "declined",  # as proposed
    "trusted",
    "untrusted",
    "excused",
    "refused-jointly",  # whom
    "hit-dropped",
    "kept-pool",  # name
]
TableAct = Literal[
    "said",  # text
    "whispered",  # whom, text
    "noted",  # text
    "session",  # amount, name
    "scene",  # name, ref, .shown_as (the title that players know it by)
    "scene-over",
    "scene-new",  # name
    "page-new",
    "page-added",  # name, text
    "page-noted",  # name, text, how (new)
    "page-written",  # name, how (new)
    "page-renamed",  # name, shifts
    "page-removed",  # name
    "page-kept",  # name, .taken
    "page-shown",  # name, ref, whom
    "handout",  # name. Only players are told so
    "page-hidden",  # name, ref, whom
    "pages-cut",  # names (the handouts that an edit has made shorter)
    "page-holds-back",  # name, names (its parts)
    "page-looks-private",  # name, text (the field of its front matter)
    "handouts-upgraded",
    "drew",  # name, text, parts: each a table's roll
    "table-rolled",  # name, roll
    "dropped",  # name, how (the kind of thing)
    "prepared",  # name, parts: its groups before and after
    "groups",  # parts: each a group
    "group",  # name, amount, how (hidden)
    "entry-kept",  # name, how (replaced), shifts, .summary
    "entries-gained",  # amount, name (of the only one), names (those that were replaced)
    "entries-forgotten",  # names
    "importing",  # amount, how (what they are), name (the file)
    "imported",  # amount, how (what they are), name (the file), .new, .updated, .unchanged
    "rules-loaded",  # name
    "rules-replaced",
    "undid",  # text (the command), parts: enough of its deeds to say it in one line
    "redid",  # as undid
    "retracted",  # as undid
    "changed-back",  # parts: each a difference
    "difference",  # how (its kind), name, shifts: one thing that a retraction changed
    "taken-back",  # parts. Only players are told so
    "brought-back",  # parts. Only players are told so
    "upgraded",
    "gave-up",  # names (what the shelf had lost)
    "pages-withheld",
    "adopted",  # name (the file)
    "separated",  # name (the campaign)
    "history-chosen",  # names (when the others were last played)
    "restored",  # date, how (earlier)
    "went-back",  # Only players are told so
    "gap",  # name (the file), text (its damage)
    "worded",  # line
]
Act = RollAct | FightAct | PersonAct | GoodsAct | TimeAct | RequestAct | TableAct
