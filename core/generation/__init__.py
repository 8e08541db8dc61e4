"""Seeded generators: the paper's tree, classroom stories and arithmetic stories."""
