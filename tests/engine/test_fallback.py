"""A graphics driver that fails, and memory that is short. The driver is pretended; tests/packages has real ones."""

from contextlib import closing

import psutil
import pytest

from inglenook.engine import client, tasks
from inglenook.engine.client import ProcessEngine, describe_backend
from inglenook.engine.interface import EngineError, GraphicsFailed, Priority, Request, Turn
from inglenook.engine.process import ChildProcess
from inglenook.models.fit import TooLittleMemory
from inglenook.models.info import read_model_info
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
                return tasks.Backend({}, has_graphics=True)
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
    assert not told


def test_a_model_that_cannot_fit_is_refused_and_a_tight_fit_is_told(engine, told, monkeypatch):
    monkeypatch.setattr("inglenook.models.fit.available_memory", lambda: 2**20)
    with monkeypatch.context() as patch:
        patch.setattr("inglenook.models.fit.total_memory", lambda: 2**20)
        with pytest.raises(TooLittleMemory, match="Choose a smaller model"):
            engine.load()
    assert engine.generate(OK).text == "ok"
    assert len(told) == 1 and "Close other programs" in told[0]
