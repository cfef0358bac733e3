"""One roll of a skill, from its plan to what follows from its result."""
