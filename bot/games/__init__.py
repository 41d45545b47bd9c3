"""The rules of the games. Nothing here knows of Discord, SQL, pictures or clocks."""
