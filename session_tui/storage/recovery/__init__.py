"""Finding out what a campaign's folder holds, and putting it right without losing any of it."""
