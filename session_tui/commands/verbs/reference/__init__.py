"""Help, and looking up the game and its rules."""
