"""Bankrolls, leaderboards, imports, exports and proofs of fairness. Nothing here knows of Discord."""
