"""A simulation's picture, for Discord and for the command line."""

from bot.analysis.blackjack.simulator.report import Report
from bot.analysis.blackjack.simulator.summary import common_counts, count_label
from bot.render import charts


def draw_report(report: Report) -> bytes:
    trips, counts = report.trips, common_counts(report)
    level = trips.bankrolls
    bands = [
        charts.Band(level[5], level[95], "9 in 10 trips"),
        charts.Band(level[25], level[75], "Half of them"),
    ]
    bankroll = charts.LineChart(
        "Bankroll over a trip",
        [charts.Line(trips.marks, level[50], "Median", bands)],
        baseline=report.request.bankroll,
        x_label="Rounds",
        y_format=charts.cents,
    )
    edges = charts.BarChart(
        "Player's edge by true count",
        [count_label(row) for row in counts],
        [charts.Bars([-row.edge for row in counts])],
        x_label="True count before the deal",
        y_format=charts.percent,
    )
    return charts.draw(edges, bankroll) if len(counts) > 1 else charts.draw(bankroll)
