"""The queue of long tasks, and what they use up and make. Their rolls are in `downtime`."""
