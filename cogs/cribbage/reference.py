"""`/cribbage rules`, `about`, `count` and `look`."""

from discord import ButtonStyle, Embed, Interaction, app_commands

from bot.games.cards import labels, parse_card, parse_cards
from bot.games.cribbage.scoring import score_show
from bot.games.cribbage.state import Cards, Deal
from bot.games.cribbage.view import refuse_repeats
from bot.games.refusal import Refusal
from bot.render.cribbage import Row, Scene
from cogs.core.cog import guild_of
from cogs.core.reply import panel, tell
from cogs.core.routes import custom_id, route
from cogs.core.screen import FELT, Button, Screen
from cogs.cribbage.base import CribbageBase
from cogs.cribbage.pages import ABOUT, RULES
from cogs.cribbage.screens import picture
from cogs.cribbage.stats import LAST_GAME, LastGame


class Reference(CribbageBase):
    @app_commands.command(description="How to play, in three pages")
    @app_commands.describe(page="1: the deal; 2: pegging; 3: the show")
    async def rules(self, interaction: Interaction, page: app_commands.Range[int, 1, 3] = 1) -> None:
        await self.turn_to(interaction, page)

    @route("cribbage.rules")
    async def turn_to(self, interaction: Interaction, page: int) -> None:
        title, text = RULES[(page - 1) % len(RULES)]
        embed = Embed(title=f"Cribbage: {title.lower()}", description=text, colour=FELT)
        embed.set_footer(text=f"Page {page} of {len(RULES)}")
        buttons = [
            Button(name, custom_id("cribbage.rules", number), ButtonStyle.primary, disabled=number == page)
            for number, (name, _) in enumerate(RULES, 1)
        ]
        await panel(interaction, Screen(embed, [buttons]))

    @app_commands.command(description="Where this cribbage comes from")
    async def about(self, interaction: Interaction) -> None:
        await tell(interaction, Screen(Embed(title="About cribbage", description=ABOUT, colour=FELT)))

    @app_commands.command(description="Score any hand, and see how the points are made")
    @app_commands.describe(
        cards="The hand and then the starter, like 5H 5D 5S JC 5C",
        starter="The starter, if it is not the last of the cards",
        crib="Whether it is a crib, whose flush needs all five cards",
    )
    async def count(
        self, interaction: Interaction, cards: str, starter: str | None = None, crib: bool = False
    ) -> None:
        named = parse_cards(cards) + (() if starter is None else (parse_card(starter),))
        await tell(interaction, _counted(named, crib))

    @app_commands.command(description="The last deal of your last game, with every card face up")
    async def look(self, interaction: Interaction) -> None:
        last = await LAST_GAME.read(self.database, guild_of(interaction), interaction.user.id)
        if last.deal is None:
            raise Refusal("You have not finished a game yet. `/cribbage play` starts one.")
        await tell(interaction, _face_up(last, last.deal))


def _counted(cards: Cards, crib: bool) -> Screen:
    refuse_repeats(cards)
    if len(cards) != 5 and (crib or len(cards) != 4):
        five_card = "" if crib else " (or three, in the five-card game)"
        raise Refusal(f"That is {len(cards)} cards. Name four{five_card} and then the starter.")
    hand, starter = cards[:-1], cards[-1]
    score = score_show(hand, starter, crib=crib)
    what = "Crib" if crib else "Hand" if len(hand) == 4 else "Five-card hand"
    lines = [f"{what} {labels(hand)}, starter {starter.label}", f"**{score.spoken.capitalize()}.**", ""]
    lines += [f"{labels(part.cards)}: {part.name}, {part.points}" for part in score.parts]
    title = f"{score.points} point{'s' * (score.points != 1)}"
    scene = Scene(rows=(Row(what, hand, note=str(score.points), starter=starter),))
    return Screen(Embed(title=title, description="\n".join(lines), colour=FELT), picture=picture(scene))


def _face_up(last: LastGame, deal: Deal) -> Screen:
    variant, starter = deal.pegging.variant, deal.starter
    other = "Opponent" if variant.players == 2 else "Player {}"
    names = [
        "You" if place == last.place else "HAL" if place in last.hal_places else other.format(place + 1)
        for place in range(variant.players)
    ]
    hands = [(name, place, deal.kept(place), variant.kept) for place, name in enumerate(names)]
    side = variant.side(last.place)
    scores = " to ".join(map(str, last.scores[side:] + last.scores[:side]))
    lines = [f"Final score, yours first: {scores}. Dealer: {names[deal.dealer]}."]
    lines.append(f"Starter {starter.label}" if starter else "The starter was not cut.")
    rows = []
    for name, place, cards, size in (*hands, ("Crib", deal.dealer, tuple(sorted(deal.crib)), 4)):
        is_crib, note = name == "Crib", ""
        line = f"**{name}** {labels(cards) or 'no cards'}"
        if starter and len(cards) == size:
            score = score_show(cards, starter, crib=is_crib)
            line, note = f"{line}: {score.spoken}", str(score.points)
        if not is_crib and deal.thrown[place]:
            line += f" (threw {labels(deal.thrown[place])})"
        lines.append(line)
        rows += [Row(name, cards, place + 1, note, starter=starter)] * bool(cards)
    if deal.plays:
        lines.append(f"Pegged: {labels(card for _, card in deal.plays)}")
    embed = Embed(title="The last deal", description="\n".join(lines), colour=FELT)
    return Screen(embed, picture=picture(Scene(rows=tuple(rows))) if rows else None)
