"""`pitboss craps`."""

import typer

app = typer.Typer(help="Study craps.")
