"""One roll set against another."""
