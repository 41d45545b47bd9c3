"""`pitboss craps`."""

from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from bot.analysis.craps import wording
from bot.analysis.craps.any_stakes import read_strategies
from bot.analysis.craps.export import to_csv, to_json
from bot.analysis.craps.progressions import PROGRESSIONS
from bot.analysis.craps.report import Outcome, Report
from bot.analysis.craps.request import Budget, Request, begin, new_seed, parse_counts
from bot.analysis.craps.strategy import NAMED
from bot.cli.output import AsJson, print_json, progress_bar
from bot.games.craps.names import listed
from bot.games.craps.rules import RULE_SETS
from bot.games.money import money, signed
from bot.games.options import Choice
from bot.games.refusal import Refusal

app = typer.Typer(help="Study craps.")


def _text(metavar: str, about: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar=metavar, help=about, show_default=False)
    return option


@app.command(epilog=f"Named strategies: {listed((named.name for named in NAMED), 'and')}.")
def simulate(
    bets: Annotated[
        str,
        typer.Option(
            "--bets",
            "--strategy",
            metavar="LIST",
            help="Bets, $5 each unless given, or a named strategy: 'pass, odds 2x, place 6 $6'.",
        ),
    ],
    passes: Annotated[
        str | None, _text("COUNT", "Passes in each run: 100,000, or 100 for many runs.")
    ] = None,
    runs: Annotated[str | None, _text("COUNT", "How many times to play those passes afresh.")] = None,
    rules: Annotated[str, typer.Option(metavar="NAME", help=f"{listed(RULE_SETS)}.")] = "classic",
    bankroll: Annotated[
        str | None, _text("DOLLARS", "What each run starts with. Unlimited if left out.")
    ] = None,
    stop_loss: Annotated[str | None, _text("DOLLARS", "Leave once this much is lost.")] = None,
    win_goal: Annotated[str | None, _text("DOLLARS", "Leave once this much is won.")] = None,
    progression: Annotated[str | None, _text("NAME", f"For each of --bets: {listed(PROGRESSIONS)}.")] = None,
    versus: Annotated[
        str | None, _text("LIST", "A second list or strategy, played on the same dice.")
    ] = None,
    seed: Annotated[int | None, _text("NUMBER", "The same seed gives the same dice.")] = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each bet as CSV.")] = False,
    chart: Annotated[Path | None, _text("FILE", "Also draw a chart, as PNG.")] = None,
) -> None:
    """Play a set of bets for many passes, and show each one's edge beside the exact figure."""
    if as_json and as_csv:
        raise Refusal("Choose --json or --csv, not both.")
    if chart:
        _check_chart_path(chart)
    strategies, table_rules = read_strategies(
        Choice("rules", "", RULE_SETS).parse(rules), bets, progression, versus
    )
    budget = Budget.parse(bankroll, stop_loss, win_goal)
    pass_count, run_count = parse_counts(passes, runs, budget)
    seed = new_seed() if seed is None else seed
    request = Request(strategies, table_rules, pass_count, run_count, budget, seed)
    with progress_bar("Rolling") as show_progress:
        report = begin(request).finish(show_progress)
    if as_json:
        print_json(to_json(report))
    elif as_csv:
        print(to_csv(report), end="")
    else:
        _show(report)
    if chart:
        from cogs.craps.simulate_chart import draw

        chart.write_bytes(draw(report))


def _check_chart_path(chart: Path) -> None:
    """Fail before the work, not after it."""
    if chart.is_dir():
        raise Refusal(f"{chart} is a folder. Name a file for the chart, such as chart.png.")
    if not chart.parent.is_dir():
        raise Refusal(f"There is no folder {chart.parent} to put the chart in.")
    if chart.suffix.casefold() not in ("", ".png"):
        raise Refusal(f"The chart is a PNG picture, so name it {chart.stem}.png.")


def _show(report: Report) -> None:
    request = report.request
    console = Console(markup=False, highlight=False)
    console.print(f"{wording.setting(request)}, seed {request.seed}")
    for outcome, label in zip(report.outcomes, wording.labels(request), strict=True):
        bets = str(outcome.strategy)
        console.print(f"\n{bets}" if label == bets else f"\n{label}: {bets}", style="bold")
        table = _table(outcome)
        # A narrow terminal may wrap a line, but must never cut a figure short.
        table.width = console.measure(table, options=console.options.update_width(1000)).maximum
        console.print(table, crop=False)
        console.print("\n".join(wording.findings(outcome, request)))
    if verdict := wording.verdict(report):
        console.print(f"\n{verdict}")
    console.print(f"\n{wording.effort(report)}", style="dim")


def _table(outcome: Outcome) -> Table:
    numbers = (
        Column(name, justify="right") for name in ("Decided", "Staked", "Net", "Edge", "Interval", "Exact")
    )
    table = Table("Bet", *numbers, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for figures in outcome.bets:
        table.add_row(
            figures.bet,
            f"{figures.decided:,}",
            money(figures.staked),
            signed(figures.net),
            wording.percent(figures.edge),
            wording.span(figures.edge_interval),
            wording.percent(figures.exact_edge),
        )
    return table
