"""`pitboss blackjack`."""

from enum import StrEnum
from math import isclose, isfinite
from pathlib import Path
from typing import Annotated

import typer

from bot.analysis.blackjack.simulator import begin
from bot.analysis.blackjack.simulator.report import Report
from bot.analysis.blackjack.simulator.request import Request
from bot.analysis.blackjack.simulator.summary import betting, common_counts, count_label, findings, margin
from bot.analysis.blackjack.strategy import basic_strategy
from bot.analysis.blackjack.typed import parse_hand, parse_up_card, unseen_cards
from bot.analysis.blackjack.values import name_of
from bot.analysis.blackjack.wording import rules_in_words
from bot.cli.output import AsJson, print_json, progress_bar
from bot.games.blackjack.hands import Play, legal_plays, total_of_values
from bot.games.blackjack.rules import EARLIEST_SHUFFLE, EVERY_ROUND, LATEST_SHUFFLE, MOST_DECKS, Rules
from bot.games.cards import Card
from bot.games.refusal import Refusal

app = typer.Typer(help="Study blackjack.")


class Soft17(StrEnum):
    STAND = "stand"
    HIT = "hit"


class Natural(StrEnum):
    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"


OnSoft17 = Annotated[Soft17, typer.Option(case_sensitive=False, help="What the dealer does on soft 17.")]
Surrender = Annotated[bool, typer.Option("--surrender", help="Allow late surrender.")]
Resplit = Annotated[bool, typer.Option("--resplit", help="Allow splits to four hands, aces once.")]
DoubleAfterSplit = Annotated[bool, typer.Option(help="Allow doubling after a split.")]
NaturalPays = Annotated[Natural, typer.Option(help="What a natural pays.")]

_ALWAYS_REPORTED = (Play.STAND, Play.HIT, Play.DOUBLE, Play.SPLIT)


@app.command()
def analyze(
    hand: Annotated[str, typer.Argument(help='The player\'s cards, like "T 6".')],
    up: Annotated[str, typer.Option(help="The dealer's up card.")],
    decks: Annotated[int | None, typer.Option(help="Decks in the shoe: 6 unless given.")] = None,
    soft17: OnSoft17 = Soft17.STAND,
    unseen: Annotated[
        str | None, typer.Option(help="Unseen cards, the hole card among them: nA,n2,…,n9,nT.")
    ] = None,
    surrender: Surrender = False,
    resplit: Resplit = False,
    double_after_split: DoubleAfterSplit = True,
    natural: NaturalPays = Natural.THREE_TO_TWO,
    as_json: AsJson = False,
) -> None:
    """Give the exact value of each play, per unit bet, when the dealer has no natural."""
    from bot.analysis.blackjack.exact import exact_values

    rules = Rules(
        decks=Rules().decks if decks is None else decks,
        hit_soft17=soft17 is Soft17.HIT,
        surrender=surrender,
        resplit=resplit,
        double_after_split=double_after_split,
        natural=natural.value,
    )
    cards, up_card = parse_hand(hand), parse_up_card(up)
    shoe = unseen_cards(unseen, (*cards, up_card), MOST_DECKS if unseen and decks is None else rules.decks)
    plays = legal_plays([Card(value, "S") for value in cards], 1, rules)
    values = exact_values(rules, cards, up_card, shoe, plays, free_21=True)
    best = max(values, key=lambda play: round(values[play], 12))
    if as_json:
        print_json({**dict.fromkeys(_ALWAYS_REPORTED), **values, "best": best})
        return
    charted = basic_strategy(rules).play(cards, up_card, plays)
    print(f"{' '.join(map(name_of, cards))} ({total_of_values(cards)}) against {name_of(up_card)}")
    for play, value in sorted(values.items(), key=lambda item: -item[1]):
        notes = [note for note, noted in (("best", best), ("chart", charted)) if noted is play]
        print(f"  {play:<10}{value:+.6f}  {', '.join(notes)}".rstrip())


@app.command()
def simulate(
    rounds: Annotated[int, typer.Option(help="Rounds to play.")] = 10_000_000,
    decks: Annotated[int, typer.Option(help="Decks in the shoe.")] = 6,
    shuffle_at: Annotated[
        float, typer.Option(help="The share dealt before a shuffle: 0.5 to 0.9, or 0 for every round.")
    ] = 0.8,
    soft17: OnSoft17 = Soft17.STAND,
    surrender: Surrender = False,
    resplit: Resplit = False,
    double_after_split: DoubleAfterSplit = True,
    natural: NaturalPays = Natural.THREE_TO_TWO,
    spread: Annotated[
        str, typer.Option(help="Units bet by Hi-Lo true count: flat, 1-8, or 1,2,4,8 from +1 up.")
    ] = "flat",
    index_plays: Annotated[
        bool | None,
        typer.Option("--index-plays/--no-index-plays", help="Play the Illustrious 18: on with a spread."),
    ] = None,
    bet: Annotated[str, typer.Option(help="One unit, in dollars.")] = "10",
    bankroll: Annotated[
        str | None, typer.Option(help="For the risk of ruin: 100 units unless given.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeat an earlier run.")] = None,
    chart: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write a chart to this PNG file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play many rounds by the chart, with flat bets or a Hi-Lo spread."""
    rules = Rules(
        decks,
        _percent(shuffle_at),
        soft17 is Soft17.HIT,
        surrender,
        resplit,
        double_after_split,
        natural.value,
    )
    request = Request.from_typed(rounds, rules, spread, index_plays, bet, bankroll, seed)
    if chart and not chart.parent.is_dir():
        raise Refusal(f"There is no folder {chart.parent} to write the chart in.")
    run = begin(request)
    with progress_bar("Dealing") as show:
        run.prepare()
        while (done := run.advance()) < 1:
            show(done)
    report = run.result()
    if as_json:
        print_json(report.to_json())
    else:
        _print_report(report)
    if chart:
        from cogs.blackjack.coach.report_chart import draw_report

        chart.write_bytes(draw_report(report))


def _percent(share: float) -> int:
    percent = round(share * 100) if isfinite(share) and abs(share) <= 1 else -1
    if not isclose(percent, share * 100) or not (
        percent == EVERY_ROUND or EARLIEST_SHUFFLE <= percent <= LATEST_SHUFFLE
    ):
        raise Refusal(
            f"--shuffle-at takes {EARLIEST_SHUFFLE / 100} to {LATEST_SHUFFLE / 100} in steps of 0.01, "
            f"or 0 for every round, not {share:g}."
        )
    return percent


def _print_report(report: Report) -> None:
    print(f"{report.request.rounds:,} rounds in {report.seconds:.2f} s, seed {report.seed}")
    print(f"{rules_in_words(report.request.rules)}\nBetting {betting(report.request)}\n")
    for name, finding in findings(report).items():
        print(f"{name:<23}{finding}")
    print("\nTrue count  Rounds  House edge")
    for row in common_counts(report):
        share = row.rounds / report.request.rounds
        print(f"{count_label(row):>10}{share:>8.1%}{row.edge:>12.3%} {margin(row.standard_error)}".rstrip())
