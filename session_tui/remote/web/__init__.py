"""The phone page: a second front end on a connection, rendered here and pushed to a browser."""
