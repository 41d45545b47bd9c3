"""The peer in `benchmarks.clicks`: discord.py alone, answering every click with one fixed picture."""

import os
from io import BytesIO
from pathlib import Path

import discord
import yarl


def main() -> None:
    discord.http.Route.BASE = os.environ["PITBOSS_DISCORD_API"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["PITBOSS_DISCORD_GATEWAY"])
    picture = Path(os.environ["FIXED_PICTURE"]).read_bytes()
    client = discord.Client(intents=discord.Intents(guilds=True))

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        embed = discord.Embed(title="Table", description="A fixed table.").set_image(
            url="attachment://table.png"
        )
        view = discord.ui.View(timeout=None)
        for label in ("Roll", "Bet", "Odds", "Leave", "Help"):
            view.add_item(discord.ui.Button(label=label, custom_id=label))
        view.stop()
        file = discord.File(BytesIO(picture), "table.png", description="A table")
        await interaction.response.edit_message(embed=embed, view=view, attachments=[file])

    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
