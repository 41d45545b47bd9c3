"""Commands, buttons and embeds: one package for each game and each service."""
