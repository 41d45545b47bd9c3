"""The `pitboss` command."""


def main() -> None:
    # Worker processes import this package again, and must not pay for the whole command line.
    from bot.cli.app import run

    run()
