"""The Notebook tab, its editor, and the dialogs that search and retract."""
