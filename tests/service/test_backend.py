import asyncio
import os
import time

import pytest

import zhengwen
from tests.service.samples import FIRST, PAGE
from zhengwen.options import Options
from zhengwen.service.backend import Backend
from zhengwen.service.refusals import RefusalError
from zhengwen.service.settings import Settings
from zhengwen.service.tasks import Submission


def hang(submission):
    time.sleep(600)


def crash(submission):
    os._exit(3)


def text(submission):
    return zhengwen.extract(submission.html).text


@pytest.mark.parametrize(("task", "cause"), [(hang, "timed_out"), (crash, "failed")])
def test_a_page_that_hangs_or_kills_its_worker_costs_one_request(task, cause):
    async def run():
        backend = Backend(Settings(workers=1, timeout=3))
        submission = Submission(PAGE, None, Options())
        async with backend.running():
            bad = asyncio.create_task(backend.run(task, submission))
            good = asyncio.create_task(backend.run(text, submission))
            with pytest.raises(RefusalError) as failure:
                await bad
            return failure.value.cause, FIRST in await good

    assert asyncio.run(run()) == (cause, True)
