"""A stand-in for Discord on loopback, written from its API documentation, and the real bot run against it."""
