"""Folders of Markdown files, as Obsidian keeps them."""
