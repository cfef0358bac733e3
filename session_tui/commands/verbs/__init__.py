"""The verbs, one module for each subject."""
