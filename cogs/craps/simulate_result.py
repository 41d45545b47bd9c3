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


def result_screen(report: Report) -> Screen:
    request, verdict = report.request, wording.verdict(report)
    shown = _MOST_BETS_SHOWN_FOR_EACH_OF_TWO if verdict else _MOST_BETS_SHOWN
    parts = [f"{wording.setting(request)}.", *filter(None, [verdict])]
    for outcome, label in zip(report.outcomes, wording.labels(request), strict=True):
        findings = "\n".join(wording.findings(outcome, request))
        parts += [f"**{label}**\n{findings}", _bet_lines(outcome, shown)]
    embed = Embed(title=TITLE, description="\n\n".join(parts), colour=FELT)
    embed.set_footer(text=f"{wording.effort(report)} Seed {request.seed}.")
    is_cut = any(len(outcome.bets) > shown for outcome in report.outcomes)
    downloads = [Download("simulation.csv", to_csv(report).encode())] if is_cut else []
    return Screen(embed, picture=Picture(partial(draw, report), _alt_text(report)), downloads=downloads)


def _bet_lines(outcome: Outcome, shown: int) -> str:
    lines = []
    for wager, figures in zip(outcome.strategy.wagers[:shown], outcome.bets, strict=False):
        edge = wording.edge_beside_exact(figures)
        lines.append(f"**{wager}**: {signed(figures.net)}\n-# Edge {edge}")
    if more := len(outcome.bets) - len(lines):
        lines.append(f"…and {more} more, in the CSV file.")
    return "\n".join(lines)


def _alt_text(report: Report) -> str:
    many = report.request.runs > 1
    ends = (
        f"{label} ends at {signed(outcome.spread.percentiles[50])}{' in the median run' * many}."
        for outcome, label in zip(report.outcomes, wording.labels(report.request), strict=True)
    )
    return f"A chart of the money pass by pass{', and one of final results' * many}. {' '.join(ends)}"
