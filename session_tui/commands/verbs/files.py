"""Verbs for imports and exports."""
