"""The small words of the language: fillers, and other ways to say a verb. This is the only table of them.

A filler belongs to a kind of parameter and not to a command, so it works in every command that has such a parameter.
"""

from collections.abc import Mapping
from types import MappingProxyType

BEFORE_A_TIME = ("for",)
BEFORE_A_MOMENT = ("in", "at")
BEFORE_AN_END = ("until", "till")
BEFORE_A_LIMIT = ("from", "on", "until")
AFTER_A_PERIOD = ("on", "at")
"""As in every month on the 1st."""
BEFORE_A_UNIT = ("a", "an", "next")
"""As in a week, which is one of them."""
FROM_A_DATE = ("before", "after", "from")
PARTS_OF_A_DAY = ("dawn", "sunrise", "morning", "afternoon", "dusk", "sunset", "evening", "night", "nightfall")
"""No calendar gives them an hour, so after a date they are asked about."""
BEFORE_A_TARGET = ("at", "on", "to", "vs", "against")
BEFORE_A_MEANS = ("with", "using")
BEFORE_A_NEW_NAME = ("to", "as")
BEFORE_READERS = ("to", "from")
BEFORE_SHARERS = ("among", "between")
BEFORE_A_PRICE = ("worth", "at", "for")
FILLERS = frozenset((*BEFORE_A_TIME, *BEFORE_A_TARGET, *BEFORE_A_MEANS, *BEFORE_A_NEW_NAME, *BEFORE_SHARERS))
POINTS = ("hp",)
AFTER_DAMAGE = ("damage", *POINTS)
"""As in Mira takes 10 fire damage."""

ARTICLES = ("a", "an")
"""Before a name, each is a count of one. With a capital it is part of the name."""

AS_TOLD: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        **{verb: (f"{verb}s",) for verb in ("attack", "cast", "buy", "sell", "give", "make", "rest", "travel", "join")},
        "move": ("moves",),
        "leave": ("leaves", "flees"),
        "use": ("uses", "drinks", "eats"),
        "damage": ("takes", "loses"),
    }
)
"""What else a verb can be after a name, as in Mira attacks gob1. Only where it is plain who does what to whom."""

BEING = ("is", "are")
"""After a name and before a condition."""
PAYING = ("pays", "spends", "loses")
EARNING = ("gets", "earns")
"""After a name and before coins, these say which way the coins go, as a sign does."""
REGAINING = ("heals", "regains")
"""After a name and before hit points."""

_PRONOUNS = ("i", "he", "she", "it", "we", "they", "my", "his", "her", "its", "their")
_PARTICLES = ("now", "then", "just", "again", "up", "back", "off", "longer", "anymore", "please")
SMALL_WORDS = frozenset((*BEING, "was", "be", "been", "being", *ARTICLES, "the", "some", *_PRONOUNS, *_PARTICLES))
"""A refused line may make sense without them, and none is a slip for another word."""
_LIGHT = ("get", "give", "take", "make", "roll", "attempt", "gain", "fall", "become", "put", "start", "begin")
LIGHT_VERBS = frozenset(
    (*_LIGHT, *(f"{verb}s" for verb in _LIGHT), "has", "have", "do", "does", "try", "tries", "go", "goes")
) | {"add", "new", "show", "list", "need", "needs", "award", "grant"}
"""Another word of the line may say what is done, as in “takes a rest” and “tries to climb”."""
BLOWS = ("hit", "shoot", "stab", "strike", "swing")
DONE_TO_ANOTHER = frozenset(
    f"{verb}s" for verb in (*BLOWS, "deal", "hurt", "damage", "wound", "knock", "kill", "slay", "cure", "heal")
) | {"does"}
"""Whoever is named before one of these is not the one to whom it happens."""
DENIALS = ("no", "not", "isn't", "aren't")
"""A line that has one of these can end something, and never gives it."""
GETTING_FREE = ("break", "get", "pull", "struggle", "wriggle", "tear")
"""After one of these, “free” is an escape and no free action."""
BEFORE_A_SOURCE = ("from", "past")

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
TYPED_AS: Mapping[str, str] = MappingProxyType(
    {
        "everybody": "everyone",
        "dies": "dead",
        "died": "dead",
        **{word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)},
    }
)
"""Words of speech that the language has another way to write. A refusal only suggests it."""

HELPING = frozenset(verb + end for verb in ("help", "aid", "assist") for end in ("", "s", "ed", "ing", "ance"))
AROUND_A_HELPER = ("with", "from", "by", "of", "the", "and", ",")

BETWEEN_NAMES = ("and",)
BETWEEN_SIDES = ("vs", "against")

LOOKED_FOR_AS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "advance": ("skip", "wait", "pass", "later"),
        "attack": BLOWS,
        "calendar": ("moon", "festival"),
        "clear": ("stand", "wake", "cure", "douse", "extinguish", *DENIALS, "stop", "remove", "end", "lose", "up"),
        "contest": ("chase", "race", "haggle", "bargain", "opposed"),
        "damage": (*BLOWS, "deal", "hurt", "suffer", "dmg"),
        "down": ("kill", "murder", "slay", "die", "dead"),
        "effect": ("knock", "condition"),
        "end": ("over", "stop"),
        "every": ("rent", "upkeep", "wages", "salary"),
        "fight": ("initiative", "combat", "battle"),
        "fill": ("wages", "salary"),
        "give": ("hand", "pay"),
        "heal": ("gain", "get", "give", "recover", "cure", "restore", "revive", "resurrect"),
        "inventory": ("money", "coins", "gear", "purse"),
        "item": ("give", "get", "find", "pick"),
        "leave": ("remove", "surrender"),
        "loot": ("treasure", "find"),
        "move": ("walk", "run", "step"),
        "next": ("turn",),
        "odds": ("forecast", "chance"),
        "pay": ("give",),
        "rest": ("sleep", "camp"),
        "send": ("split",),
        "set": ("level", "change"),
        "spell": ("learn",),
        "status": ("time", "date", "what", "who", "whose", "turn"),
        "undo": ("oops",),
        "use": ("light",),
        "wound": ("wounded", "injured", "suffer"),
    }
)
"""Words under which a newcomer looks for a verb, besides those of its help. A refusal only suggests it."""

ADVANTAGE: Mapping[str, int] = MappingProxyType({"adv": 1, "advantage": 1, "dis": -1, "disadv": -1, "disadvantage": -1})
ASKING_FOR_SECRECY = ("secret", "secretly", "hidden", "private", "privately")
"""Taken for part of a name or a label, one of these would show to everyone what was to be kept from them."""


PLACES = ("here", "party", "none")
"""What in= takes in place of a scene's title."""
