"""From the text of a problem to its quantities, and from those to a motion."""
