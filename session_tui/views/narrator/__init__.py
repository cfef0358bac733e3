"""The narrator, which puts the log's deeds into words.

`secrecy.py` cuts a deed down to what a seat may know, and only that is worded: by `telling.py`, from the table of each
subject, and for a roll's one line by `columns.py`. So no wording decides who reads it.
"""
