"""Dialogs with fields to fill in. Most make one command."""
