"""An empty, a typical and the fullest scene for each game, and a chart of each kind."""

import math

from bot.games.cards import DECK, parse_card, parse_cards
from bot.render import blackjack, charts, craps, cribbage
from bot.render.blackjack import Count, Hand, Seat, Shoe
from bot.render.charts import Band, BarChart, Bars, Histogram, Line, LineChart, Marker
from bot.render.craps import Roll, Spot, Stake
from bot.render.cribbage import Board, Play, Played, Row, Track

POINTS = (4, 5, 6, 8, 9, 10)
TRAVELLED = ("come", "come-odds", "dont-come", "dont-come-odds", "place")
CLASSIC_SPOTS = (
    *map(Spot, ("pass", "pass-odds", "dont-pass", "dont-pass-odds", "come", "dont-come", "field")),
    *map(Spot, ("two-aces", "two-sixes", "any-craps", "eleven", "seven")),
    *(Spot(bet, number) for bet in TRAVELLED for number in POINTS),
    *(Spot("hard", number) for number in (4, 6, 8, 10)),
    *(Spot("big", number) for number in (6, 8)),
)
VEGAS_SPOTS = (
    *CLASSIC_SPOTS,
    *(Spot(bet, number) for bet in ("buy", "lay") for number in POINTS),
    *map(Spot, ("ace-deuce", "horn", "world", "c-and-e", "hop", "small", "tall", "all", "fire")),
)
ROLLS = (
    Roll((3, 4), "lose"),
    Roll((5, 6), "win"),
    Roll((2, 4), "point"),
    Roll((1, 4)),
    Roll((6, 6)),
    Roll((5, 4)),
)


def crowded(rules, spots, cents):
    stakes = tuple(
        Stake(spot, seat, cents * (5 if rules == "vegas" and "odds" in spot.bet else 1))
        for spot in spots
        for seat in range(1, 13)
    )
    return craps.Scene(
        rules, 10, ROLLS * 3, "Nine, centre field nine", 12, stakes, marked=frozenset({2, 9, 12})
    )


CRAPS = {
    "empty": craps.Scene(),
    "typical": craps.Scene(
        point=6,
        rolls=ROLLS,
        call="Nine, field nine",
        shooter=1,
        stakes=(
            Stake(Spot("pass"), 1, 1000),
            Stake(Spot("pass-odds"), 1, 2500),
            Stake(Spot("pass"), 2, 1000),
            Stake(Spot("dont-pass"), 3, 1500),
            Stake(Spot("come", 5), 2, 500),
            Stake(Spot("come-odds", 5), 2, 1000),
            Stake(Spot("place", 8), 1, 1200),
            Stake(Spot("place", 8), 4, 600),
            Stake(Spot("place", 9), 4, 1000),
            Stake(Spot("hard", 6), 1, 200),
            Stake(Spot("field"), 4, 500),
        ),
        won=frozenset({Spot("field"), Spot("place", 9)}),
        lost=frozenset({Spot("eleven")}),
    ),
    "vegas": craps.Scene(
        rules="vegas",
        rolls=(*ROLLS, Roll((3, 3), "win")),
        call="Six, the hard way!",
        shooter=2,
        stakes=(
            Stake(Spot("pass"), 1, 2500),
            Stake(Spot("place", 8), 1, 3000, off=True),
            Stake(Spot("buy", 4), 2, 10000, off=True),
            Stake(Spot("come", 9), 3, 1000),
            Stake(Spot("come-odds", 9), 3, 4000, off=True),
            Stake(Spot("lay", 10), 5, 4000),
            Stake(Spot("hard", 6), 2, 500),
            Stake(Spot("horn"), 3, 400),
            Stake(Spot("small"), 1, 100),
            Stake(Spot("fire"), 2, 500),
        ),
        won=frozenset({Spot("pass"), Spot("hard", 6)}),
        marked=frozenset({5, 6, 9, 11, 12}),
        fire_points=frozenset({6}),
    ),
    "fullest": crowded("classic", CLASSIC_SPOTS, 9900),
    "fullest-vegas": crowded("vegas", VEGAS_SPOTS, 100_000),
}


def hand(cards, total, bet=1000, **rest):
    return Hand(parse_cards(cards), bet, total, **rest)


SPLIT_FOUR_WAYS = (
    hand("8S 3H TD", "21", 200_000, doubled=True, result="win", net=200_000),
    hand("8H 2C 2D AS AH 2S 3C AD", "20", 100_000, result="push", net=0),
    hand("8D 5C 2H QS", "25", 100_000, result="bust", net=-100_000),
    hand("8C AH", "Soft 19", 100_000, active=True),
)
BLACKJACK = {
    "empty": blackjack.Scene(),
    "typical": blackjack.Scene(
        dealer=(parse_card("KH"), None),
        dealer_total="10",
        seats=(Seat(1, (hand("QS 4D 2C", "16", 2500, active=True),)),),
        shoe=Shoe(312, 221, 86, 62),
    ),
    "natural": blackjack.Scene(
        dealer=parse_cards("9C 5D QH"),
        dealer_total="Bust 24",
        seats=(
            Seat(1, (hand("AS JD", "21", result="blackjack", net=1500),)),
            Seat(2, (hand("6H 5S KC", "21", 5000, doubled=True, result="win", net=5000),)),
        ),
        shoe=Shoe(312, 304, 0, 62),
        count=Count(-1, -0.2, 0.98),
        shuffled=True,
        banner="Blackjack!",
    ),
    "seven": blackjack.Scene(
        dealer=(parse_card("AD"), None),
        dealer_total="Soft 11",
        seats=(
            Seat(1, (hand("KS QD", "20"),), insurance=500),
            Seat(2, (hand("TC 6H 9S", "25", 5000, result="bust", net=-5000),)),
            Seat(3, (hand("9D 7C", "16", 2500, result="surrender", net=-1250),)),
            Seat(4, (hand("2D 3S 4H 2C 7D", "18", 200),)),
            Seat(5, (hand("AH 7S", "Soft 18", 10000, active=True),)),
            Seat(6, (hand("JC 2H", "12"),)),
            Seat(7, (Hand(bet=2000),)),
        ),
        shoe=Shoe(312, 120, 174, 62),
        count=Count(12, 5.2, 1.31),
    ),
    "fullest": blackjack.Scene(
        dealer=parse_cards("AS AH AD AC 2S 2H 2D 2C AS AH AD AC 5D"),
        dealer_total="21",
        seats=tuple(Seat(number, SPLIT_FOUR_WAYS, 50_000) for number in range(1, 8)),
        shoe=Shoe(416, 90, 194, 41),
        count=Count(-24, -13.9, 0.52),
    ),
}

TWO = (Track((1,), 78, 70), Track((2,), 64, 62))
CRIBBAGE = {
    "empty": cribbage.Scene(Board((Track((1,)), Track((2,)))), Play()),
    "typical": cribbage.Scene(
        Board(TWO),
        Play(parse_card("5C"), tuple(map(Played, parse_cards("4H JS 6D"), (2, 1, 2))), 20, 1, 4),
        (Row("HAL", (None, None), 2), Row("Your hand", parse_cards("5H 5D QC"), 1)),
        turn=1,
    ),
    "show": cribbage.Scene(
        Board((Track((1,), 61, 49), Track((2,), 28, 24)), 61, (30,)),
        rows=(
            Row("HAL", parse_cards("4H 6D 9S"), 2, "7", starter=parse_card("5C")),
            Row("Your hand", parse_cards("5H 5D JC"), 1, "15", starter=parse_card("5C")),
            Row("Your crib", parse_cards("KD 2S 3H 8C"), 1, "6", starter=parse_card("5C")),
        ),
        banner="A skunk!",
    ),
    "hand": cribbage.Scene(
        rows=(Row("Your hand", parse_cards("2C 3D 5H 5D JS KC"), 1, raised=frozenset(parse_cards("2C 3D"))),)
    ),
    "fullest": cribbage.Scene(
        Board((Track((1,), 120, 118), Track((2,), 119, 90), Track((3,), 120, 41))),
        Play(DECK[50], tuple(Played(DECK[n * 3], n % 3 + 1, n < 12) for n in range(16)), 31, 3, 4, "#042C"),
        tuple(Row(f"Hand {n}", DECK[n * 9 : n * 9 + 4], n, "24", starter=DECK[50]) for n in (1, 2, 3, 3)),
        turn=3,
        banner="A double skunk, for four times the stake!",
    ),
}

PASSES = range(0, 1001, 10)


def percentile(deviations):
    return [100_000 - 14 * n + deviations * 1000 * math.sqrt(n) for n in PASSES]


CHARTS = {
    "empty": LineChart("Bankroll", []),
    "bands": LineChart(
        "Bankroll over 1,000 runs",
        [
            Line(
                PASSES,
                percentile(0),
                "Median",
                [
                    Band(percentile(-1.6), percentile(1.6), "9 runs in 10"),
                    Band(percentile(-0.7), percentile(0.7), "Half"),
                ],
            )
        ],
        baseline=100_000,
        x_label="Passes",
        y_format=charts.cents,
    ),
    "marked": LineChart(
        "Your chance of winning",
        [Line(range(9), [0.56, 0.61, 0.48, 0.52, 0.31, 0.4, 0.72, 0.66, 1])],
        [Marker(4, 0.31, "1"), Marker(2, 0.48, "2")],
        y_range=(0, 1),
        y_format=charts.percent,
    ),
    "expected": BarChart(
        "Totals rolled",
        [str(total) for total in range(2, 13)],
        [Bars([1, 6, 5, 9, 8, 14, 11, 6, 7, 3, 2], "Rolled")],
        [2, 4, 6, 8, 10, 12, 10, 8, 6, 4, 2],
    ),
    "negative": BarChart(
        "Edge by true count",
        [f"{count:+}" for count in range(-8, 9)],
        [Bars([(count - 0.8) / 200 for count in range(-8, 9)])],
        y_format=charts.percent,
    ),
    "histogram": Histogram(
        "Final results",
        range(-100_000, 100_001, 5000),
        [Bars([round(90 * math.exp(-(((n - 17) / 8) ** 2))) for n in range(40)])],
        divide=0,
        x_format=charts.cents,
    ),
}

PICTURES = {
    "craps": (craps, CRAPS),
    "blackjack": (blackjack, BLACKJACK),
    "cribbage": (cribbage, CRIBBAGE),
    "charts": (charts, CHARTS),
}
