"""Who is in the game, and what is on their sheets."""
