"""Quantities, the model of motion, its exact solver and worked steps."""
