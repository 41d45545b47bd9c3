"""Seeds, and the proof that the dice and cards came from them."""
