"""Progress, stopping, and other threads and processes."""

import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import floorsight
from floorsight import Plan


def stop(news):
    if news.value is not None:
        raise StopIteration


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_comes_on_the_callers_thread_and_can_stop_the_search(hard, threads):
    heard = []

    def listen(progress):
        heard.append((threading.get_ident(), progress))
        stop(progress)

    answer = floorsight.place(Plan(**hard), cameras=20, time_limit=None, threads=threads, progress=listen)
    assert {thread for thread, _ in heard} == {threading.get_ident()}
    assert answer.status == "feasible"
    assert heard[-1][1].lower_bound <= answer.lower_bound < answer.value <= heard[-1][1].value


def test_a_quick_search_reports_its_end():
    heard = []
    answer = floorsight.aim("examples/office.toml", progress=heard.append)
    assert heard[-1] == (answer.value, answer.value)


def test_a_layout_is_an_answer_of_its_own(hard):
    layouts = []
    floorsight.place(Plan(**hard), cameras=20, time_limit=None, on_layout=lambda it: stop(layouts.append(it) or it))
    assert floorsight.aim(layouts[0].applied(), keep=True).value == layouts[0].value


def test_what_a_callback_raises_reaches_the_caller(hard):
    with pytest.raises(ZeroDivisionError):
        floorsight.place(Plan(**hard), cameras=20, time_limit=None, progress=lambda _: 1 / 0)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_search_and_keeps_its_best_answer(hard, threads):
    # The other thread runs only because the search has released the GIL.
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    plan = Plan(**hard)
    with pytest.raises(KeyboardInterrupt) as caught:
        timer.start()
        floorsight.place(plan, cameras=20, time_limit=None, threads=threads)
    assert caught.value.answer.status == "feasible"


def test_a_search_ends_at_its_time_limit(hard):
    assert floorsight.place(Plan(**hard), cameras=20, time_limit=0.2).status == "feasible"


def test_threads_share_a_plan():
    plan = floorsight.read("examples/office.toml")
    with ThreadPoolExecutor(4) as pool:
        values = set(pool.map(lambda _: floorsight.aim(plan).value, range(8)))
    assert values == {floorsight.aim(plan).value}


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:the words in an image")
def test_a_forked_process_needs_none_of_its_parents_threads():
    def work():
        floorsight.place("examples/clinic.png", scale=0.025, cameras=1, step=90, threads=2)

    work()
    child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0
