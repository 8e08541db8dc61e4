"""Metrics, and the experiments behind the Research page."""
