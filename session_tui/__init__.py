"""A terminal game-session manager for tabletop game masters."""
