"""The Library tab: scenes, pages, creatures and rules in one list, with their reader, editor and review."""
