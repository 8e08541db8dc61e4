"""Problems as vectors, and vectors as a map."""
