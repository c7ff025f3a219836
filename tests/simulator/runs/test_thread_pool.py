import threading

import pytest

from simulator.runs.local import ThreadPool


def test_an_error_drops_the_queued_work_and_interrupts_the_rest():
    began, interrupted = threading.Event(), threading.Event()

    def work():
        began.set()
        return interrupted.wait(60)

    with pytest.raises(KeyboardInterrupt), ThreadPool(1, interrupted.set) as pool:
        running, queued = pool.submit(work), pool.submit(work)
        began.wait(60)
        raise KeyboardInterrupt
    assert running.result() and queued.cancelled()
