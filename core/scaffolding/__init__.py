"""Finding problems that help with another."""
