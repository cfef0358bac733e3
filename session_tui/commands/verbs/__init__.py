"""The verbs, in a folder for each subject. A file that ends in _words reads that subject's parts of a line."""
