"""What the parts of `/craps` share."""

import discord

from bot.games.craps import CRAPS
from bot.games.craps.house import House
from bot.games.craps.state import Player
from bot.games.craps.state import Table as State
from bot.tables.table import Table
from cogs.core.table_cog import TableCog


class CrapsCog(TableCog[State, House]):
    game = CRAPS


def player_of(table: Table[State], interaction: discord.Interaction) -> Player:
    """The member's place at the table: an empty one, numbered 0, if they have none."""
    seat = table.seat_of(interaction.user.id)
    return table.state.player(seat) or Player(seat or 0, number=0)
