"""Blackjack: one shared shoe, seven seats and a dealer."""
