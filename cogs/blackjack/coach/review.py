"""Grading each round, and `/blackjack review`."""

from collections.abc import Iterator, Sequence
from functools import partial

import discord
from discord import app_commands

from bot.analysis.blackjack.drills import HandQuestion
from bot.analysis.blackjack.record import Error, Habit, Record, unexpected_cost
from bot.analysis.blackjack.trainer import Progress
from bot.analysis.blackjack.verdicts import Grade
from bot.games.blackjack.decision import GRADE_JOB, Choice
from bot.games.cards import labels
from bot.games.money import money, signed
from bot.games.records import Data, Seat, Tally
from cogs.blackjack.coach.base import PROGRESS, RECORD, CoachCog, grades_of
from cogs.blackjack.coach.train import TRAIN
from cogs.blackjack.words import counted
from cogs.core.bot import Pitboss
from cogs.core.cog import guild_of
from cogs.core.reply import tell
from cogs.core.routes import custom_id
from cogs.core.screen import FELT, Button, Screen
from db.jobs import StoredJob
from db.profiles import Edit

_HABITS_SHOWN = 5


class Reviews(CoachCog):
    def __init__(self, bot: Pitboss) -> None:
        super().__init__(bot)
        bot.tables.jobs.handlers[GRADE_JOB] = self._grade_round

    @app_commands.command(name="review", description="See your accuracy, your costliest habits and your luck")
    async def review(self, interaction: discord.Interaction) -> None:
        record = await RECORD.read(self.database, guild_of(interaction), interaction.user.id)
        await tell(interaction, review_screen(record))

    async def _grade_round(self, job: StoredJob) -> None:
        grades = await grades_of([Choice.from_data(choice) for choice in job.data["choices"]])
        tallies: list[Tally] = []
        edits: list[tuple[Seat, Edit]] = []
        for result in job.data["results"]:
            own = [grade for grade in grades if grade.choice.seat == result["seat"]]
            tallies += _tallies(result, own)
            edits += [(result["seat"], edit) for edit in _edits(result, own)]
        await self.tables.jobs.finish(job, tallies=tallies, edits=edits)


def _tallies(result: Data, grades: Sequence[Grade]) -> Iterator[Tally]:
    if ranked := [grade for grade in grades if grade.choice.ranked]:
        unhinted = sum(not grade.choice.hinted for grade in ranked)
        yield Tally(result["seat"], "skill", sum(grade.skill_cost for grade in ranked), unhinted)
    if result["ranked"] and (cost := unexpected_cost(grades)):
        yield Tally(result["seat"], "luck", cost, samples=0)


def _edits(result: Data, grades: Sequence[Grade]) -> Iterator[Edit]:
    yield RECORD.edit(lambda record: record.after_round(result["net"], result["expected"], grades))
    for grade in grades:
        decision = grade.choice.decision
        question = HandQuestion(decision.hand, decision.up, decision.rules)
        # The drill offers the plays of an unsplit hand, and a timeout shows no gap in what a player knows.
        if grade.is_error and not grade.choice.timed_out and question.options == decision.affordable:
            yield PROGRESS.edit(partial(Progress.missed_at_the_table, question=question))


def review_screen(record: Record) -> Screen:
    embed = discord.Embed(title="Your blackjack review", colour=FELT)
    train = [Button("Train", custom_id(TRAIN))]
    if not record.rounds:
        embed.description = "There is nothing to review yet. Play a round with `/blackjack play`."
        return Screen(embed, [train])
    embed.description = _accuracy(record)
    embed.add_field(name="Luck and play", value=_luck_and_play(record), inline=False)
    if record.habits:
        habits = "\n".join(_habit(place, each) for place, each in enumerate(record.habits[:_HABITS_SHOWN], 1))
        embed.add_field(name="Costliest habits", value=habits, inline=False)
        embed.add_field(name="Latest errors", value="\n".join(map(_error, record.latest)), inline=False)
    embed.set_footer(
        text="A play that matches the chart or the exact best is no error. "
        "A cost is what the error loses on average."
    )
    return Screen(embed, [train])


def _accuracy(record: Record) -> str:
    if not record.decisions:
        return "You have had no decision to make yet."
    # Rounded down, so that 100% means no error at all.
    percent = record.right * 1000 // record.decisions / 10
    counts = [counted(record.errors, "error")]
    counts += [f"{record.hinted:,} hinted (no credit)"] if record.hinted else []
    counts += [f"{record.timed_out:,} timed out"] if record.timed_out else []
    return (
        f"**Accuracy {percent:g}%**: {record.right} of {counted(record.decisions, 'decision')} right.\n"
        f"{' · '.join(counts)}"
    )


def _luck_and_play(record: Record) -> str:
    edge, errors = round(record.from_edge), -round(record.error_cents)
    return (
        f"House edge: {signed(edge)}\nYour errors: {signed(errors)}\n"
        f"Luck: {signed(record.net - edge - errors)}\n"
        f"**Result: {signed(record.net)}** in {counted(record.rounds, 'round')}"
    )


def _habit(place: int, habit: Habit) -> str:
    times = "once" if habit.times == 1 else f"{habit.times:,} times"
    return (
        f"{place}. **{habit.situation[0].upper()}{habit.situation[1:]}**: {habit.played.label} instead of "
        f"{habit.better.label}, {times}, cost {_cost(habit.cents)}"
    )


def _error(error: Error) -> str:
    return (
        f"- {labels(error.hand)} against {error.up.label}: {error.played.label}"
        f"{' (timed out)' * error.timed_out}, not {error.better.label}, "
        f"cost {_cost(error.cents)} of {money(error.bet)}"
    )


def _cost(cents: float) -> str:
    return money(round(cents)) if round(cents) else f"under {money(1)}"
