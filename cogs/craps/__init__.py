"""`/craps`."""
