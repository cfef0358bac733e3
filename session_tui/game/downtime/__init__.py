"""Work on long tasks: each attempt, its estimates, and wages."""
