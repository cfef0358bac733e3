"""The story: pages, scenes and random tables."""
