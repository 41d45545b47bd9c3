"""`/blackjack`."""
