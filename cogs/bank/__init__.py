"""A member's own bankroll and data."""
