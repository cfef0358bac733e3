"""Verbs for hosting and invitations."""
