"""Character models that turn a question into a derivation (Bleiweiss, 2019)."""
