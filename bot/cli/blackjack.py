"""`pitboss blackjack`."""

import typer

app = typer.Typer(help="Study blackjack.")
