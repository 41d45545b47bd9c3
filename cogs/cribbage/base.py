"""What every part of `/cribbage` shares."""

from collections.abc import Sequence

from discord import Interaction

from bot.games.cribbage import CRIBBAGE
from bot.games.cribbage.house import House
from bot.games.cribbage.state import Match
from bot.games.records import Seat
from bot.games.refusal import Refusal
from bot.tables.table import Table
from cogs.core.screen import Frame, Screen
from cogs.core.table_cog import TableCog
from cogs.cribbage import screens


class CribbageBase(TableCog[Match, House]):
    game = CRIBBAGE

    def screen(self, table: Table[Match]) -> Screen:
        return screens.table_screen(table)

    def frames(self, before: Match, table: Table[Match]) -> Sequence[Frame]:
        return screens.frames(before, table)

    def hand_screen(self, table: Table[Match], seat: Seat) -> Screen:
        return screens.hand_screen(table, seat)

    async def own_game(self, interaction: Interaction, table_id: int) -> tuple[Table[Match], int]:
        """The table, which may be closed, and the caller's place at it."""
        if (table := await self.find(interaction, table_id)) is None:
            raise Refusal("That game is gone. `/cribbage play` starts another.")
        return table, table.state.place_of(table.seat_of(interaction.user.id))
