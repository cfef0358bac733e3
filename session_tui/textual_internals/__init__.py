"""All that needs Textual's private names.

A test checks that each name exists. Read this folder again whenever Textual's version changes.
"""
