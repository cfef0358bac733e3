"""The menu of a row and the dialog of a command, as plain data for the terminal and the phone alike."""
