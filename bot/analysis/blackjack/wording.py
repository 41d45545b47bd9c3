"""A set of rules in a line of text."""

from bot.games.blackjack.rules import EVERY_ROUND, Rules


def strategy_rules(rules: Rules) -> list[str]:
    """The rules that shape the chart."""
    return [
        "1 deck" if rules.decks == 1 else f"{rules.decks} decks",
        f"dealer {'hits' if rules.hit_soft17 else 'stands on'} soft 17",
        f"{'' if rules.double_after_split else 'no '}double after split",
        *["surrender"] * rules.surrender,
        *["resplit"] * rules.resplit,
    ]


def rules_in_words(rules: Rules) -> str:
    shuffle = "every round" if rules.shuffle_percent == EVERY_ROUND else f"at {rules.shuffle_percent}%"
    return ", ".join([*strategy_rules(rules), f"natural {rules.natural}", f"shuffle {shuffle}"])
