"""Each kind of file, read into records that nobody has judged yet."""
