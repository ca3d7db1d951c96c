"""Backups, ways in and profiles on the command line."""

import json

import pytest
from typer.testing import CliRunner

from inglenook.assistant import InglenookError
from inglenook.cli.app import app
from tests.conftest import PASSPHRASE


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", PASSPHRASE)

    def run(*arguments, stdin="", **variables):
        variables = {"INGLENOOK_PROFILE": None, **variables}
        done = CliRunner().invoke(app, list(map(str, arguments)), stdin, variables, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    run("memory", "add", "The user rows.")
    return run


def test_a_backup_is_restored_in_an_empty_home(run, copy, tmp_path):
    run("backup", copy)
    elsewhere = {"INGLENOOK_HOME": str(tmp_path / "new")}
    with pytest.raises(InglenookError, match="passphrase is wrong"):
        run("restore", copy, INGLENOOK_PASSPHRASE="not it", **elsewhere)
    run("restore", copy, **elsewhere)
    assert run("memory", "list", "--json", **elsewhere) == run("memory", "list", "--json")


def test_a_damaged_vault_is_restored_from_the_chosen_folder(run, home, tmp_path):
    run("backups", "folder", tmp_path / "disk")
    run("backups", "now")
    (home / "profiles" / "Personal" / "vault.db").write_bytes(b"ruined" * 2000)
    with pytest.raises(InglenookError, match="inglenook restore"):
        run("memory", "list")
    assert "is kept in" in run("restore")
    assert "rows" in run("memory", "list")
    assert [each["replaced"] for each in run("backups", "list", "--json")] == [False, True]
    run("backups", "delete", "--yes")
    assert run("backups", "list", "--json") == []


def test_every_way_in_can_be_changed_but_the_last_stays(run, ring):
    run("ways", "keychain")
    code = run("ways", "recovery", "--saved").strip()
    run("ways", "passphrase", stdin="new words here\r\n")
    run("ways", "remove", "passphrase", INGLENOOK_PASSPHRASE="new words here")
    run("ways", "remove", "keychain", INGLENOOK_PASSPHRASE=None)
    with pytest.raises(InglenookError, match="last way"):
        run("ways", "remove", "recovery", INGLENOOK_PASSPHRASE=code)
    assert run("ways", "list", "--json", INGLENOOK_PASSPHRASE=code) == ["recovery"]


def test_profiles_are_made_chosen_and_erased(run):
    with pytest.raises(InglenookError, match="no profile named"):
        run("--profile", "Wrok", "memory", "list")
    run("profiles", "add", "Work")
    assert run("--profile", "work", "memory", "list", "--json") == []
    run("profiles", "use", "Work")
    assert [each["current"] for each in run("profiles", "list", "--json")] == [False, True]
    run("erase", "--yes")
    assert "rows" in run("memory", "list")
