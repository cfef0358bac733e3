"""Long tasks, paid work and journeys."""
