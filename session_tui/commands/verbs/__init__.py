"""The verbs, one module for each section of the help."""
