"""A finished simulation, as a message."""

from functools import partial

from discord import Embed

from bot.analysis.craps import wording
from bot.analysis.craps.export import to_csv
from bot.analysis.craps.report import Outcome, Report
from bot.games.money import signed
from cogs.core.screen import FELT, Download, Picture, Screen
from cogs.craps.simulate_chart import draw

TITLE = "Craps simulation"

_MOST_BETS_SHOWN = 24
_MOST_BETS_SHOWN_FOR_EACH_OF_TWO = 8


def result_screen(report: Report, asker: str) -> Screen:
    request, verdict = report.request, wording.verdict(report)
    shown = _MOST_BETS_SHOWN_FOR_EACH_OF_TWO if verdict else _MOST_BETS_SHOWN
    parts = [f"For {asker}: {wording.setting(request)}.", *filter(None, [verdict])]
    for outcome, label in zip(report.outcomes, wording.labels(request), strict=True):
        findings = "\n".join(wording.findings(outcome, request))
        parts.append(f"### {label}\n{findings}\n{_bet_lines(outcome, request.runs, shown)}")
    embed = Embed(title=TITLE, description="\n".join(parts), colour=FELT)
    embed.set_footer(text=f"{wording.effort(report)} Seed {request.seed}.")
    is_cut = any(len(outcome.bets) > shown for outcome in report.outcomes)
    downloads = [Download("simulation.csv", to_csv(report).encode())] if is_cut else []
    return Screen(embed, picture=Picture(partial(draw, report), _alt_text(report)), downloads=downloads)


def _bet_lines(outcome: Outcome, runs: int, shown: int) -> str:
    wagers = outcome.strategy.wagers
    if len(wagers) == 1:
        return f"> **{wagers[0]}**, decided {wording.counted(outcome.total.decided, 'time', 'times')}"
    lines = [
        f"> **{wager}**: {signed(round(figures.net / runs))}{' a run' * (runs > 1)}\n"
        f"> Edge {wording.edge_beside_exact(figures)}"
        for wager, figures in zip(wagers[:shown], outcome.bets, strict=False)
    ]
    if more := len(outcome.bets) - len(lines):
        lines.append(f"> …and {more} more, in the CSV file.")
    return "\n".join(lines)


def _alt_text(report: Report) -> str:
    many = report.request.runs > 1
    ends = (
        f"{label} ends at {signed(outcome.spread.percentiles[50])}{' in the median run' * many}."
        for outcome, label in zip(report.outcomes, wording.labels(report.request), strict=True)
    )
    return f"A chart of the money pass by pass{', and one of final results' * many}. {' '.join(ends)}"
