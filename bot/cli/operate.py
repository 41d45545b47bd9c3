"""The operator's commands. Each imports what it needs, so that the other commands start quickly."""

import asyncio
import time
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import CHECK_FAILED, AsJson, print_json
from bot.games.refusal import Refusal

DatabaseFile = Annotated[Path | None, typer.Option(help="The database. Default: PITBOSS_DATABASE.")]

_DEMO_DATABASE = Path("data/demo.db")


def run(
    or_demo: Annotated[bool, typer.Option("--or-demo", help="Start the demo if there is no token.")] = False,
) -> None:
    """Connect to Discord with DISCORD_TOKEN."""
    from bot.cli.startup import load_settings, sole_bot, start_logging, token_of

    settings = load_settings()
    if or_demo and settings.token is None:
        print("DISCORD_TOKEN is not set, so this is the demo: the same bot, in your browser.", flush=True)
        demo()
        return
    token = token_of(settings)
    with sole_bot(settings):
        from bot.cli.serve import serve

        start_logging(settings.log_level)
        asyncio.run(serve(settings, token))


def demo(
    database: Annotated[Path, typer.Option(help="The demo's own database.")] = _DEMO_DATABASE,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any free port.")] = None,
    players: Annotated[int, typer.Option(min=1, max=12, help="Player 1 manages the server.")] = 4,
    browser: Annotated[bool, typer.Option(help="Open the page in the default browser.")] = True,
) -> None:
    """Play in a Discord-like page on this computer, with no token."""
    if not (find_spec("simcord") and find_spec("av")):
        raise Refusal('The demo needs its extra. In the checkout, run: pip install ".[demo]"')
    from bot.cli.demo import play_demo
    from bot.cli.startup import sole_bot, start_logging
    from bot.settings import Settings

    # None of the real bot's settings apply.
    settings = Settings.model_construct(database=database)
    with sole_bot(settings):
        start_logging("WARNING")
        asyncio.run(play_demo(settings, port, players, browser))


def check(database: DatabaseFile = None, as_json: AsJson = False) -> None:
    """Prove that every balance and every open stake agrees with the ledger."""
    from bot.cli.startup import load_settings, naming
    from bot.games.catalogue import GAMES
    from bot.tables.check import check_file

    path = load_settings(database).database
    with naming(path):
        audit = check_file(path, GAMES)
    counts = f"{audit.accounts:,} accounts, {audit.ledger_rows:,} rows, {audit.open_tables:,} open tables"
    verdict = "The check FAILED." if audit.problems else f"The ledger balances: {counts}."
    _report(as_json, {"ok": not audit.problems, **audit._asdict()}, "\n".join((*audit.problems, verdict)))
    if audit.problems:
        raise typer.Exit(CHECK_FAILED)


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make. It must not exist yet.")],
    database: DatabaseFile = None,
    as_json: AsJson = False,
) -> None:
    """Copy the database. The bot can keep running."""
    from bot.cli.startup import load_settings, naming
    from db.backup import copy_database
    from db.health import require_ours

    path = load_settings(database).database
    if file.exists():
        raise Refusal(f"{file} exists already. Choose a new name: a backup replaces nothing.")
    if not file.parent.is_dir():
        raise Refusal(f"{file.parent} is not a folder.")
    with naming(path):
        require_ours(path)
        copy_database(path, file)
    size = file.stat().st_size
    _report(as_json, {"file": str(file), "bytes": size}, f"Wrote {file} ({size:,} bytes).")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")],
    database: DatabaseFile = None,
    as_json: AsJson = False,
) -> None:
    """Put a backup in the database's place, and keep the old file beside it. Stop the bot first."""
    from bot.cli.startup import holding_shards, load_settings, naming
    from db.backup import restore
    from db.health import require_ours, require_sound

    path = load_settings(database).database
    with naming(file):
        require_ours(file)
        require_sound(file)
    with holding_shards(path):
        aside = restore(file, path, f"replaced-{time.time_ns()}")
    kept = f" The database that was there is now {aside}." if aside else ""
    _report(as_json, {"database": str(path), "replaced": aside and str(aside)}, f"Restored {path}.{kept}")


def _report(as_json: bool, result: dict[str, object], sentence: str) -> None:
    if as_json:
        print_json(result)
    else:
        print(sentence)
