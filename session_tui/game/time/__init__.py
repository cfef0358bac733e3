"""The clock, and all that happens as it moves: upkeep, rest and journeys."""
