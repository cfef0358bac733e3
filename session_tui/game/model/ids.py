"""A type for each kind of id, so that mypy catches a name, or another kind of id, in its place.

Each is a plain string when it is saved. Call one only where an id is made, or comes in from outside.
"""

from typing import NewType, TypeVar

CharacterId = NewType("CharacterId", str)
"""Also that of the character's combatant, and of the stash."""
TaskId = NewType("TaskId", str)
ContestId = NewType("ContestId", str)
RequestId = NewType("RequestId", str)
TotalId = NewType("TotalId", str)
ReminderId = NewType("ReminderId", str)
EncounterId = NewType("EncounterId", str)
RoutineId = NewType("RoutineId", str)
RecipeId = NewType("RecipeId", str)
PageId = NewType("PageId", str)
ZoneId = NewType("ZoneId", str)
ShelfId = NewType("ShelfId", str)
"""A hash of something that is kept beside the state."""

AnyId = TypeVar("AnyId", bound=str)

NO_ONE = CharacterId("")
NO_TASK = TaskId("")
NO_ENCOUNTER = EncounterId("")
NO_RECIPE = RecipeId("")
NO_PAGE = PageId("")
NO_ZONE = ZoneId("")
UNSHELVED = ShelfId("")
"""Each is blank, and so false, for a field that refers to nothing."""
