"""`/blackjack chart`."""

from functools import partial
from itertools import groupby

import discord
from discord import app_commands

from bot.analysis.blackjack.strategy import ROWS, Row, basic_strategy
from bot.analysis.blackjack.values import name_of
from bot.analysis.blackjack.wording import strategy_rules
from bot.games.blackjack.edges import house_edge
from bot.games.blackjack.rules import Rules
from bot.render import strategy_chart
from bot.render.strategy_chart import Section
from cogs.blackjack.coach.base import CoachCog
from cogs.core.reply import Reply, tell
from cogs.core.routes import custom_id, route
from cogs.core.screen import FELT, Button, Picture, Screen

_HEADINGS = {"hard": "Hard", "soft": "Soft", "pair": "Pairs"}
_KEY = (
    "H hit, S stand, D double, P split, R surrender. If you can't double or surrender, hit; "
    "but Ds and Rs then stand, and Rp splits."
)


class Charts(CoachCog):
    @app_commands.command(name="chart", description="See the basic strategy chart for this table's rules")
    async def chart(self, interaction: discord.Interaction) -> None:
        in_text = not Reply.of(interaction).look.may_attach
        await tell(interaction, chart_screen(await self.rules_here(interaction), in_text=in_text))

    @route("blackjack.chart")
    async def chart_in_text(self, interaction: discord.Interaction) -> None:
        await tell(interaction, chart_screen(await self.rules_here(interaction), in_text=True))


def chart_screen(rules: Rules, *, in_text: bool) -> Screen:
    sections, words = chart_sections(rules), ", ".join(strategy_rules(rules))
    embed = discord.Embed(title="Basic strategy", colour=FELT)
    embed.description = (
        f"For {words}. Never take insurance.\nHouse edge with the best play: {house_edge(rules):.2%}."
    )
    if in_text:
        for section in sections:
            embed.add_field(name=section.heading, value=_grid(section), inline=False)
        return Screen(embed.set_footer(text=_KEY))
    alt = f"The basic strategy chart for {words}. The As text button gives every cell."
    picture = Picture(partial(strategy_chart.draw, _short(rules), sections), alt)
    return Screen(embed, [[Button("As text", custom_id("blackjack.chart"))]], picture)


def chart_sections(rules: Rules) -> tuple[Section, ...]:
    """Neighbouring totals that are played alike share a row, to keep the picture short."""
    rows = basic_strategy(rules).rows
    sections = []
    for kind, members in groupby(ROWS, key=lambda row: row.kind):
        runs = groupby(members, key=lambda row: (rows[row], row.kind == "pair" and row))
        labelled = tuple((_label(list(run)), tuple(codes)) for (codes, _), run in runs)
        sections.append(Section(_HEADINGS[kind], labelled))
    return tuple(sections)


def _label(run: list[Row]) -> str:
    first, last = run[0].points, run[-1].points
    if run[0].kind == "pair":
        return f"{name_of(first)},{name_of(first)}"
    return str(first) if first == last else f"{first}–{last}"


def _short(rules: Rules) -> str:
    return " · ".join(strategy_rules(rules)).replace("dealer ", "").replace("double after split", "DAS")


def _grid(section: Section) -> str:
    """Two characters a cell, so that it fits a phone."""
    lines = [
        f"{label:<6}{''.join(code.removesuffix('h').ljust(2) for code in codes)}".rstrip()
        for label, codes in [("", tuple("23456789TA")), *section.rows]
    ]
    return "\n".join(["```", *lines, "```"])
