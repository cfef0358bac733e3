"""The tabs of the table screen."""
