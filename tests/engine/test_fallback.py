"""A graphics driver that fails, and memory that is short. The driver is pretended; tests/packages has real ones."""

import os
import time
from contextlib import closing, suppress

import psutil
import pytest

from inglenook.assistant import Assistant
from inglenook.engine import client, graphics, tasks
from inglenook.engine.client import ProcessEngine, describe_backend
from inglenook.engine.interface import EngineError, GraphicsFailed, Priority, Request, Turn
from inglenook.engine.process import ChildProcess
from inglenook.models.info import read_model_info
from inglenook.models.memory_fit import TooLittleMemory
from tests.conftest import KEY
from tests.models.tiny import tiny_model

pytestmark = pytest.mark.model

OK = Request([Turn("user", "Ready?")], "chat:1", Priority.CHAT, max_tokens=12, grammar='root ::= "ok"')


@pytest.fixture
def driver(monkeypatch):
    """Gives a process that may use graphics a card, which kills or stops it at the task that `driver` names."""
    faults, real_call = {}, ChildProcess.call

    def call(child, task, *arguments):
        process = psutil.Process(child.pid)
        if tasks.PROCESSOR_ONLY not in process.environ():
            if fault := faults.get(type(task)):
                fault(process)
            elif isinstance(task, tasks.DescribeBackend):
                return tasks.Backend({"GPU offload": "yes"}, has_graphics=True)
        return real_call(child, task, *arguments)

    monkeypatch.setattr(ChildProcess, "call", call)
    return faults


@pytest.fixture
def told():
    return []


@pytest.fixture
def engine(info_of, told):
    with closing(ProcessEngine(info_of(), 512, told.append)) as engine:
        yield engine


@pytest.mark.parametrize("task", [tasks.DescribeBackend, tasks.LoadChatModel])
def test_a_driver_that_crashes_leads_to_the_processor(driver, engine, told, task):
    driver[task] = psutil.Process.kill
    assert engine.generate(OK).text == "ok"
    assert len(told) == 1 and "runs on the processor" in told[0]


@pytest.mark.parametrize("task", [tasks.DescribeBackend, tasks.LoadChatModel])
def test_a_driver_that_hangs_does_too(driver, engine, told, monkeypatch, task):
    monkeypatch.setattr(client, "DRIVER_SECONDS", 0.2)
    driver[task] = psutil.Process.suspend
    assert engine.generate(OK).text == "ok"
    assert told


def test_a_failed_driver_is_described(driver):
    driver[tasks.DescribeBackend] = psutil.Process.kill
    found = describe_backend()
    assert found["GPU offload"] == "no" and "driver failed" in found["Graphics card"]


def meets_the_driver():
    with closing(ChildProcess(graphics=True)) as child:
        return tasks.PROCESSOR_ONLY not in psutil.Process(child.pid).environ()


def test_a_driver_that_hung_is_left_alone_for_a_week_or_until_asked(driver, engine, told, monkeypatch, home, tmp_path):
    monkeypatch.setattr(client, "DRIVER_SECONDS", 0.2)
    driver[tasks.DescribeBackend] = psutil.Process.suspend
    engine.load()
    driver[tasks.DescribeBackend] = lambda _: pytest.fail("It was asked again.")
    with closing(ProcessEngine(engine.info, 512, told.append)) as next_start:
        assert next_start.generate(OK).text == "ok"
    assert len(told) == 2 and "models gpu on" in told[1]
    assert describe_backend()["Graphics card"] == told[1]
    assert not meets_the_driver()
    os.utime(home / "graphics-hung", (time.time() - 8 * 86400,) * 2)
    assert meets_the_driver()
    graphics.note_failure(hung=True)
    with Assistant(tmp_path / "profile", KEY) as assistant:
        assistant.change_settings(use_gpu=True)
    assert meets_the_driver()


@pytest.mark.parametrize("task", [tasks.LoadChatModel, tasks.Generate])
def test_a_card_that_failed_is_not_listed_as_usable_until_it_has_run_a_model(driver, engine, task):
    assert describe_backend()["GPU offload"] == "yes"
    driver[task] = psutil.Process.kill
    with suppress(EngineError):
        engine.generate(OK)
    found = describe_backend()
    assert found["GPU offload"] == "no" and "failed on" in found["Graphics card"]
    driver.clear()
    with closing(ProcessEngine(engine.info, 512)) as next_start:
        next_start.load()
    assert describe_backend()["GPU offload"] == "yes"


def lose_the_device(_):
    raise GraphicsFailed("Lost.")


@pytest.mark.parametrize("fault", [psutil.Process.kill, lose_the_device])
def test_after_a_failure_in_mid_reply_the_card_is_not_tried_again(driver, engine, told, fault):
    driver[tasks.Generate] = fault
    with pytest.raises(EngineError):
        engine.generate(OK)
    assert engine.generate(OK).text == "ok"
    assert len(told) == 1


def test_with_the_card_switched_off_the_driver_is_never_met(driver, info_of, told):
    driver[tasks.DescribeBackend] = driver[tasks.LoadChatModel] = psutil.Process.kill
    with closing(ProcessEngine(info_of(), 512, told.append, use_gpu=False)) as engine:
        assert engine.generate(OK).text == "ok"
    assert not told


def test_a_bad_model_is_not_blamed_on_the_card(driver, tmp_path, told):
    engine = ProcessEngine(read_model_info(tiny_model(tmp_path / "m.gguf", "future")), 512, told.append)
    with pytest.raises(EngineError, match="does not know its kind"):
        engine.load()
    assert not told and not graphics.last_failure()


def test_a_model_that_cannot_fit_is_refused_and_a_tight_fit_is_told(engine, told, monkeypatch):
    monkeypatch.setattr("inglenook.models.memory_fit.available_memory", lambda: 2**20)
    with monkeypatch.context() as patch:
        patch.setattr("inglenook.models.memory_fit.total_memory", lambda: 2**20)
        with pytest.raises(TooLittleMemory, match="Choose a smaller model"):
            engine.load()
    assert engine.generate(OK).text == "ok"
    assert len(told) == 1 and "Close other programs" in told[0]
