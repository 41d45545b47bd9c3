"""Exact blackjack values, and the coach, trainer and simulator that rest on them.

Cards here are plain values, 1 for an ace to 10. A shoe is ten counts in that order.
"""
