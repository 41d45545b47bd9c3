"""`/cribbage`."""
