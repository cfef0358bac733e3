"""The story's pages: their text, what players are shown of them, and random tables."""
