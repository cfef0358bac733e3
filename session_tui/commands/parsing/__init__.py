"""Reading the words of a line."""
