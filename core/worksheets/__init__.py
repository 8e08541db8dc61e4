"""Worksheets, and the class sets of versions that are made from them."""
