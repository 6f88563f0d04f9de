import asyncio
import os
import signal
import time
from functools import partial

import pytest

from zhengwen.errors import OptionError
from zhengwen.workers.child import WorkerError, check_time_limit
from zhengwen.workers.pool import WorkerPool
from zhengwen.workers.process import WorkerLost

LONG = 600


def call(pool, function, *arguments, timeout=LONG):
    return asyncio.run(pool.call(function, *arguments, timeout=timeout))


def test_errors_come_back_and_cost_no_process():
    with WorkerPool() as pool:
        first = call(pool, os.getpid)
        with pytest.raises(OptionError, match="positive"):
            call(pool, check_time_limit, -1)
        with pytest.raises(WorkerError, match="ValueError"):
            call(pool, int, "x")
        assert call(pool, os.getpid) == first != os.getpid()


def test_a_timeout_or_a_crash_ends_one_call_and_the_next_process_is_prepared(tmp_path):
    with WorkerPool(prepare=partial(os.chdir, tmp_path)) as pool:
        with pytest.raises(WorkerLost) as slow:
            call(pool, time.sleep, LONG, timeout=0.1)
        with pytest.raises(WorkerLost) as crash:
            call(pool, os._exit, 1)  # as a process that is killed on Windows does
        assert (slow.value.timed_out, crash.value.timed_out) == (True, False)
        assert tmp_path.samefile(call(pool, os.getcwd))


def test_a_process_that_died_while_idle_fails_no_call():
    with WorkerPool() as pool:
        pool.start()
        with pool.lease() as worker:
            process = worker.start()
        process.send_signal(signal.SIGTERM)
        process.wait()
        assert call(pool, os.getpid) != process.pid


def test_cancelling_frees_the_place_of_a_running_and_a_waiting_call():
    async def scenario(pool):
        calls = [asyncio.create_task(pool.call(time.sleep, LONG, timeout=LONG)) for _ in range(2)]
        await asyncio.sleep(0.2)
        for each in calls:
            each.cancel()
        return await pool.call(abs, -1, timeout=LONG)

    with WorkerPool() as pool:
        pool.start()
        assert asyncio.run(scenario(pool)) == 1


def test_closing_ends_a_running_call_and_refuses_more():
    with WorkerPool() as pool:
        running = pool.submit(lambda worker: worker.call(time.sleep, LONG))
        while not running.running():
            time.sleep(0.01)
    assert isinstance(running.exception(), WorkerLost | WorkerError)
    with pytest.raises(WorkerError), pool.lease():
        pass
