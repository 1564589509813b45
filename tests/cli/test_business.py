"""The commands that set a business up."""

import json

import pytest
import yaml
from click.testing import CliRunner

from chat_api.cli import main


@pytest.fixture
def sijill(tmp_path):
    def run(*words, stdin=None, **settings):
        settings = {"SIJILL_DATA_DIR": str(tmp_path / "data")} | settings
        return CliRunner().invoke(main, words, stdin, settings, catch_exceptions=False)

    return run


def test_create_prints_the_keys(sijill):
    created = json.loads(sijill("business", "create", "متجر", "--json").stdout)
    assert {"id", "api_key", "widget_key"} <= created.keys()
    assert sijill("business", "list").stdout == f"{created['id']}  متجر\n"
    shown = sijill("business", "show").stdout
    assert created["widget_key"] in shown and created["api_key"] not in shown


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_configuration_goes_out_and_comes_back_however_it_is_saved(sijill, encoding, newline):
    sijill("business", "create", "Shop")
    exported = sijill("business", "config", "export").stdout
    edited = exported.replace("total: 4000", "total: 3000")
    saved = edited.replace("\n", newline).encode(encoding)
    assert "version 2" in sijill("business", "config", "apply", "-", stdin=saved).stdout
    assert sijill("business", "config", "export").stdout == edited != exported


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (b"budget:\n  total: many\n", "budget.total"),
        (b"budget:\n  total: 3000\n  total: 2000\n", "line 3"),
        (b"budget:\n\ttotal: 3000\n", "line 2"),
        (b"", "mapping of sections"),
        ("widget:\n  name: {en: Shop, ar: متجر}".encode("cp1256"), "UTF-8"),
        (b"handoff:\n  staffed_hours: [{days: [mon], start: 9:00, end: 17:00}]", "in quotes"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(sijill, tmp_path, text, named):
    (tmp_path / "shop.yaml").write_bytes(text)
    result = sijill("business", "create", "Shop", "--config", str(tmp_path / "shop.yaml"))
    assert "shop.yaml: " in result.stderr
    assert (result.exit_code, named in result.stderr) == (1, True)
    assert sijill("business", "list").stdout == ""


def test_with_several_businesses_one_must_be_chosen(sijill):
    sijill("business", "create", "One", "--config", "-", stdin="budget: {total: 3000}")
    sijill("business", "create", "Two")
    assert "--business" in sijill("business", "config", "export").stderr
    exported = sijill("business", "config", "export", "--business", "One").stdout
    assert yaml.safe_load(exported)["budget"]["total"] == 3000
    assert "0 expired facts" in sijill("forget", "--dry-run", "--business", "Two").stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SIJILL_DATABASE_URL", "mysql://user:hunter2@db/sijill"),
        ("SIJILL_REDIS_URL", "localhost:6379"),
        ("SIJILL_WEAVIATE_URL", "http://weaviate:port"),
        ("SIJILL_RATE_LIMITS", "maybe"),
    ],
)
def test_a_wrong_setting_is_named_and_not_repeated(sijill, name, value):
    result = sijill("business", "list", **{name: value})
    assert (result.exit_code, name in result.stderr, "hunter2" in result.output) == (1, True, False)
