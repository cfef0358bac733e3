"""Reading the words of a line: those that the verbs of every subject share."""
