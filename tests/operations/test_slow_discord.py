"""The real process against a Discord that is far away, counts requests and loses answers."""

import itertools

import pytest
import pytest_asyncio

from tests.support.stand_in.network import Network
from tests.support.stand_in.process import BotProcess, until
from tests.support.stand_in.rest import DEFERRED_MESSAGE, DEFERRED_UPDATE, Fault
from tests.support.stand_in.server import Who, button, is_private, open_stand_in, text_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALLBACK = "POST /interactions"
COMMANDS_ONLY = 2 << 22
_numbers = itertools.count(1)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with open_stand_in((Who.guild_id, COMMANDS_ONLY)) as discord:
        discord.gateway.commands_only.add(COMMANDS_ONLY)
        async with BotProcess(discord, tmp_path_factory.mktemp("slow")) as process:
            yield process
            assert not process.errors and not discord.rest.violations


@pytest_asyncio.fixture(loop_scope="module")
async def discord(bot):
    discord = bot.discord
    yield discord
    await discord.quiet(0.1)
    vars(discord.network).update(vars(Network()))
    discord.rest.faults.clear()
    discord.rest.backdate = 0
    assert not discord.rest.rate_limited


def newcomer(**fields):
    return Who(channel_id=(number := next(_numbers)), user_id=number, **fields)


def shown_to(discord, who):
    return [each for each in discord.rest.messages.values() if int(each["channel_id"]) == who.channel_id]


def tables_of(discord, who):
    return [each for each in shown_to(discord, who) if each["embeds"] and not is_private(each)]


async def bet(discord, who):
    record = await discord.slash(who, "craps bet field", amount="10")
    await until(lambda: record.shown and (record.shown["embeds"] or record.shown["content"]), 20)
    return record


async def test_a_download_that_takes_over_three_seconds_to_send_arrives(discord):
    who = newcomer()
    await bet(discord, who)
    discord.network.uplink_megabits = 0.0025
    record = await discord.slash(who, "bank export")
    assert record.answer == DEFERRED_MESSAGE
    await until(lambda: record.shown["attachments"], 30)
    assert is_private(record.shown) and record.shown["attachments"][0]["size"] * 8 / 2500 > 3


async def test_a_picture_that_is_too_slow_for_a_first_answer_follows_a_deferral(discord):
    who = newcomer()
    table = (await bet(discord, who)).shown
    await discord.quiet(0.1)
    before = table["attachments"][0]
    discord.network.uplink_megabits = before["size"] * 8 / 5e6
    record = await discord.click(who, table, "Roll")
    discord.network.uplink_megabits = 100
    assert record.answer == DEFERRED_UPDATE
    await until(lambda: table["attachments"][0] != before, 10)


@pytest.mark.parametrize("command", ["craps table", "bank balance"])
@pytest.mark.parametrize("failure", [{"status": 502}, {"drop": True}], ids=["retried", "dropped"])
async def test_an_answer_that_arrived_but_seemed_to_fail_is_not_posted_twice(discord, command, failure):
    who = newcomer()
    await bet(discord, who)
    await discord.quiet(0.1)
    discord.rest.faults.append(Fault(CALLBACK, takes_effect=True, **failure))
    record = await discord.slash(who, command)
    await discord.quiet(1.3 if "status" in failure else 0.4)
    assert len(tables_of(discord, who)) == 1 and not record.follow_ups
    assert len(shown_to(discord, who)) == 1 + is_private(record.original)


async def test_an_hour_old_table_is_posted_afresh_before_its_edits_are_slowed(discord):
    who = newcomer()
    discord.rest.backdate = 3700
    old = (await bet(discord, who)).shown
    discord.rest.backdate = 0
    for _ in range(5):
        await bet(discord, who)
        await discord.quiet(0.05)
    await until(lambda: ["$60" in text_of(each) for each in tables_of(discord, who)] == [True], 10)
    assert old["id"] not in discord.rest.messages


async def test_a_server_without_the_bot_user_is_kept_and_never_asked_for_its_channels(bot, discord):
    who = newcomer(guild_id=COMMANDS_ONLY, is_manager=True)

    async def is_told():
        record = await discord.slash(who, "bank balance")
        await discord.quiet(0.2)
        return any("Add the bot" in each["content"] for each in record.follow_ups)

    # It knows which servers have it only once Discord has listed them all.
    for _ in range(100):
        if await is_told():
            break
    else:
        pytest.fail("the manager was never told")
    refused = discord.rest.forbidden
    await bet(discord, who)
    await discord.slash(who, "craps table")
    await discord.quiet()
    (table,) = tables_of(discord, who)
    assert button(table, "Roll") and discord.rest.forbidden == refused
    assert bot.query("SELECT left_at FROM guilds WHERE guild_id = ?", COMMANDS_ONLY) == [(None,)]


async def test_many_redraws_through_channels_keep_within_the_global_limit(discord):
    crowd = [newcomer() for _ in range(70)]
    for who in crowd:
        await bet(discord, who)
    discord.rest.faults.append(Fault("PATCH /webhooks", 401, 50027, times=len(crowd)))
    await discord.slash(newcomer(is_manager=True), "admin settings", currency="€")
    await until(lambda: all("€" in text_of(tables_of(discord, who)[-1]) for who in crowd), 30)


async def test_a_click_that_is_answered_at_the_second_try_keeps_its_whole_picture(discord):
    who = newcomer()
    table = (await bet(discord, who)).shown
    await discord.quiet(0.1)
    before = table["attachments"][0]
    discord.rest.faults.append(Fault(CALLBACK, status=502))
    await discord.click(who, table, "Roll")
    await until(lambda: table["attachments"][0] != before, 10)
    assert table["attachments"][0]["size"] > before["size"] / 2 and "🎲" in text_of(table)
