"""Verbs for the bestiary and prepared encounters."""
