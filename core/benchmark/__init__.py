"""Speed and memory, measured on this computer. Each module returns rows of figures."""
