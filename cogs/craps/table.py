"""The craps table's own commands and buttons."""

from typing import Literal

import discord
from discord import app_commands

from bot.games.craps import actions
from bot.games.craps.rules import RulesName
from bot.games.craps.state import Table as State
from bot.tables.table import Table
from cogs.core.reply import tell
from cogs.core.routes import route
from cogs.core.screen import Screen
from cogs.craps.audit import CrapsAudit
from cogs.craps.betting import CrapsBetting
from cogs.craps.help import CrapsHelp
from cogs.craps.panels import CrapsPanels
from cogs.craps.table_screen import table_screen


class CrapsTable(CrapsBetting, CrapsPanels, CrapsAudit, CrapsHelp):
    def screen(self, table: Table[State]) -> Screen:
        return table_screen(table)

    @app_commands.command(name="table", description="Show this channel's table, or open one")
    @app_commands.describe(rules="Change the rules, while no bets are up")
    async def table_command(self, interaction: discord.Interaction, rules: RulesName | None = None) -> None:
        table = await self.find(interaction)
        if rules and not (table and table.is_open and table.state.rules.name == rules):
            await self.play(interaction, actions.ChooseRules(rules), may_open=True)
        elif table and table.is_open and not table.state.would_adopt(await self.house(interaction)):
            await self.show(interaction, table)
        else:
            await self.play(interaction, actions.Visit(), may_open=True)

    @app_commands.command(description="Throw the dice, if you are the shooter")
    async def roll(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, actions.Roll(), may_open=True)

    @app_commands.command(description="Leave the table; line, come, odds and bonus bets play on")
    async def leave(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, actions.Leave())

    @app_commands.command(description="Play out every bet and clear the audit (sole player or manager)")
    @app_commands.describe(players="Keep the same players (default), or start a new table")
    async def restart(
        self, interaction: discord.Interaction, players: Literal["same", "new"] = "same"
    ) -> None:
        await self.play(interaction, actions.Restart(same_players=players == "same"))

    @route("craps.open")
    async def open_button(self, interaction: discord.Interaction) -> None:
        await self.play(interaction, actions.Visit(), may_open=True)

    @route("craps.roll")
    async def roll_button(self, interaction: discord.Interaction, table_id: int, moment: int) -> None:
        await self.play(interaction, actions.Roll(moment), table_id)

    @route("craps.odds")
    async def odds_button(self, interaction: discord.Interaction, table_id: int, moment: int) -> None:
        await self.play(interaction, actions.FullOdds(moment), table_id)

    @route("craps.same")
    async def same_button(self, interaction: discord.Interaction, table_id: int, moment: int) -> None:
        await self.play(interaction, actions.SameBets(moment), table_id)

    @route("craps.hold")
    async def hold_button(self, interaction: discord.Interaction, table_id: int, moment: int) -> None:
        await self.play(interaction, actions.HoldDice(moment), table_id)

    @route("craps.pass")
    async def pass_button(self, interaction: discord.Interaction, table_id: int, moment: int) -> None:
        await self.play(interaction, actions.PassDice(moment), table_id)

    @route("craps.leave")
    async def leave_button(self, interaction: discord.Interaction, table_id: int) -> None:
        if change := await self.play(interaction, actions.Leave(), table_id):
            await tell(interaction, change.step.receipt)
