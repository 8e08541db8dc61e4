"""Sundaram et al. (2020): operators, dependency graphs, the Siamese network and its baselines."""
