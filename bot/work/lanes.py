"""Runs a command where it holds up nobody else: in the bot's own process if it is light, or else in a worker."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.commands.command import Command, Lane
from bot.commands.request import Request
from bot.messages.caller import Call, NotKnownYet, Upload
from bot.messages.reply import Reply
from bot.store import allowance, games, rehearsal, slices
from bot.store.database import Database, Job
from bot.work import jobs
from bot.work.jobs import Answered
from bot.work.turns import Turns
from bot.work.workers import workers
from rules.refusal import Refusal

T = TypeVar("T")

MOST_HEAVY_JOBS = 25
"""Of one user, under way or waiting."""
LIGHT_REQUEST_BYTES = 16_000
"""A roster of about 200 units."""
MOST_REHEARSALS = 3

Around = Callable[[sqlite3.Connection, Job[Answered]], Reply]
"""Does a command's job, and whatever belongs in the same transaction."""


class Run(NamedTuple):
    command: Command
    call: Call
    request: Request
    around: Around
    is_heavy: bool


class _GameMovedOn(Exception):
    pass


class Lanes:
    """A user has one light job at a time, and one in a worker."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.light, self._heavy = Turns(), Turns(most=MOST_HEAVY_JOBS)

    async def read(self, user: str, job: Job[T], *, slow: bool = False) -> T:
        async with self.light.of(user):
            return await self._database.read(job, slow=slow)

    async def write(self, user: str, job: Job[T]) -> T:
        async with self.light.of(user):
            return await self._database.write(job)

    async def read_in_worker(self, user: str, job: Job[T]) -> T:
        async with self._heavy.of(user):
            return await workers().run(partial(jobs.look, self._database.path, job))

    async def run(self, command: Command, call: Call, around: Around) -> Reply:
        request, size = await self._read_request(command, call)
        is_heavy = command.is_heavy or (command.is_play and size > LIGHT_REQUEST_BYTES)
        run = Run(command, call, request, around, is_heavy)
        try:
            return await self._until_answered(run)
        except slices.NotArrived as waiting:
            rows = waiting.rows
        return await self._bring_in(rows, run)

    async def _read_request(self, command: Command, call: Call) -> tuple[Request, int]:
        """A file, or a table pasted into a form, may be made to take any amount of time and memory."""
        pasted = command.request.in_forms()
        if any(isinstance(value, Upload) or name in pasted for name, value in call.options.items()):
            async with self._heavy.of(call.reader):
                return await workers().run(partial(jobs.read_request, command.name, call.options))
        if pasted:  # its other options may take a moment too, and its form cannot wait for a worker to start
            async with self.light.of(call.reader):
                return await asyncio.to_thread(command.request.read, call.options), 0
        return command.request.read(call.options), 0

    async def _until_answered(self, run: Run) -> Reply:
        while True:
            try:
                return await (self._in_worker(run) if run.is_heavy else self._in_process(run))
            except allowance.Overspent:
                run = run._replace(is_heavy=True)
            except NotKnownYet as unknown:
                await unknown.find_out()

    async def _in_process(self, run: Run) -> Reply:
        def job(db: sqlite3.Connection) -> Reply:
            return allowance.limited(run.around, db, partial(jobs.answer, run.call, run.request))

        if run.command.lane is Lane.WRITE:
            async with self.light.of(run.call.reader):
                return await self._database.write_light(job)
        return await self.read(run.call.reader, job, slow=run.command.lane is Lane.SLOW)

    async def _in_worker(self, run: Run) -> Reply:
        user = run.call.reader
        if run.command.lane is not Lane.WRITE:
            call = _portable(run.call, can_post=False)
            answered = await self.read_in_worker(user, partial(jobs.answer, call, run.request))
            return await self.read(user, lambda db: run.around(db, lambda _: answered))
        async with self._heavy.of(user):
            for _ in range(MOST_REHEARSALS):
                with suppress(_GameMovedOn):
                    return await self._rehearse(run)
        raise Refusal("The game kept changing while I worked on that, so nothing was done. Try it when play pauses.")

    async def _rehearse(self, run: Run) -> Reply:
        user, caller = run.call.reader, run.call.caller
        row = await self.read(user, partial(jobs.game_of, run.call))
        public = row.channel if row and row.channel != caller.parent else caller.channel
        call = _portable(run.call, can_post=caller.can_post(public))
        game = row.id if row else await self.write(user, games.reserve_id)
        rehearsed = await workers().run(partial(jobs.rehearse, self._database.path, game, call, run.request))

        def repeat(db: sqlite3.Connection) -> Answered:
            here = jobs.game_of(call, db)
            if (here and here.id) != (row and row.id) or jobs.state_for(call, db) != rehearsed.state:
                raise _GameMovedOn
            rehearsal.repeat(db, rehearsed.statements)
            return rehearsed.answered

        return await self.write(user, lambda db: run.around(db, repeat))

    async def _bring_in(self, rows: slices.Sliced, run: Run) -> Reply:
        user = run.call.reader
        game = await self.write(user, partial(slices.begin, rows))
        try:
            for piece in rows.slices:
                async with self.light.of(user):
                    await self._database.write_slice(partial(slices.write, game, piece))
            return await self._until_answered(run._replace(call=run.call._replace(arrived=game)))
        except Exception:
            with suppress(sqlite3.Error):  # it will be taken for abandoned in any case
                await self.write(user, partial(slices.abandon, game))
            self._database.tidier.later()
            raise


def _portable(call: Call, *, can_post: bool) -> Call:
    """A worker cannot ask Discord, so it is told whether the game's channel takes posts. A look-up makes none."""
    return call._replace(caller=replace(call.caller, can_post=lambda _: can_post))
