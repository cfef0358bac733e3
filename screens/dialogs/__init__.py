"""The modal screens. Each is imported when it is first opened."""
