"""Cutting for the deal, dealing, and the numbered series of deals."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.games.cards import DECK, Card
from bot.games.chance import Chance, Draw
from bot.games.cribbage.state import Beat, Cards, Deal, Match
from bot.games.cribbage.view import Pegging

# Players compare notes on numbered deals across servers and releases, so nothing that shapes one may change.
_SERIES_SEED = b"pitboss cribbage numbered deals"
_MOST_CUTS = 20


def deal_label(match: Match) -> str | None:
    """`#042C` for the third deal of series 42."""
    settings = match.settings
    if not settings.deal:
        return None
    letter = ascii_uppercase[(match.deal.number - 1) % 26 if match.deal else 0]
    mark = "*" if settings.cards != "auto" else letter.lower() if match.variant.five_card else letter
    return f"#{settings.deal:03}{mark}"


def first_dealer(match: Match, chance: Chance) -> tuple[int, tuple[Beat, ...]]:
    """The first dealer's place, and the cuts that it took to find them."""
    players, rule = len(match.seats), match.settings.dealer
    if rule in ("player", "hal"):
        return int(rule == "hal"), ()
    if match.previous and rule in ("alternate", "loser"):
        return (match.previous.dealer + 1 if rule == "alternate" else match.previous.loser) % players, ()
    best = max if rule == "cut-high" else min
    cutting, cuts = list(range(players)), list[Beat]()
    # The limit only matters to a supplied shuffle that ties every time.
    for attempt in range(1, _MOST_CUTS + 1):
        cut = dict(zip(cutting, _shuffled(match, chance, "cut", attempt), strict=False))
        cuts += [Beat("cut", place, (card,)) for place, card in cut.items()]
        winning = best(card.rank for card in cut.values())
        cutting = [place for place, card in cut.items() if card.rank == winning]
        if len(cutting) == 1:
            break
    return cutting[0], tuple(cuts)


def new_deal(match: Match, chance: Chance, number: int, dealer: int) -> Deal:
    variant, settings = match.variant, match.settings
    deck = () if settings.names_hals_cards else tuple(_shuffled(match, chance, "deal", number))
    dealt = variant.dealt * variant.players
    hands: list[Cards] = [
        tuple(sorted(deck[(place - dealer - 1) % variant.players : dealt : variant.players]))
        for place in range(variant.players)
    ]
    spare = 0
    if settings.cards != "auto":
        hands[0], spare = (), variant.dealt
    stock = dealt + variant.crib_from_deck
    nothing = ((),) * variant.players
    return Deal(
        number=number,
        dealer=dealer,
        opening=match.pegs,
        hands=tuple(hands),
        thrown=nothing,
        chosen=nothing,
        pegging=Pegging.start(variant, dealer),
        from_deck=deck[dealt:stock],
        stock=deck[stock : stock + 1 + spare],
    )


def _shuffled(match: Match, chance: Chance, purpose: str, counter: int) -> Sequence[Card]:
    if series := match.settings.deal:
        return Draw(_SERIES_SEED, purpose, counter, series).shuffled(DECK)
    return chance.shuffle(list(DECK))
