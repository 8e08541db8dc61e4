"""The SQLite problem bank and its importers."""
