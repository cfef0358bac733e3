"""The SSH server and its terminal driver."""
