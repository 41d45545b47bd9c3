"""`pitboss cribbage`."""

import typer

app = typer.Typer(help="Study cribbage.")
