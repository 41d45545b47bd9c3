"""State in, picture out."""
