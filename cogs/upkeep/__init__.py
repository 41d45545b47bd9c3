"""For operators: pruning, and the health and metrics endpoint."""
