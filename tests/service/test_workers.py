import asyncio
import os
import time

import pytest

from tests.service.samples import FIRST, PAGE
from zhengwen.options import Options
from zhengwen.service import jobs
from zhengwen.service.refusals import RefusalError
from zhengwen.service.settings import Settings
from zhengwen.service.workers import Workers


@pytest.mark.parametrize(
    ("task", "argument", "cause"), [(time.sleep, 600, "timed_out"), (os._exit, 1, "failed")]
)
def test_a_page_that_hangs_or_kills_its_worker_costs_one_request(task, argument, cause):
    async def run():
        workers = Workers(Settings(workers=1, timeout=2))
        await workers.start()
        try:
            bad = asyncio.create_task(workers.run(task, argument))
            good = asyncio.create_task(workers.run(jobs.extract, jobs.Job(PAGE, None, Options())))
            with pytest.raises(RefusalError) as failure:
                await bad
            return failure.value.cause, FIRST in (await good).decode()
        finally:
            workers.stop()

    assert asyncio.run(run()) == (cause, True)
