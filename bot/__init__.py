"""Pitboss: craps, blackjack and cribbage for Discord."""
