"""The wheel holds everything, and runs away from the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
PACKAGES = ("chat_api", "console", "jobs", "models", "prompts")


def test_the_wheel_is_whole_and_replays_a_transcript(tmp_path, embedder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        sources = (path for package in PACKAGES for path in (ROOT / package).rglob("*.*"))
        wanted = {str(path.relative_to(ROOT)) for path in sources if path.suffix != ".pyc"}
        assert wanted <= set(wheel.namelist())

    chat = {"messages": [{"role": "user", "content": "I prefer to be contacted by email."}]}
    (tmp_path / "chat.jsonl").write_text(json.dumps(chat))
    printed = subprocess.check_output(
        [sys.executable, "-m", "chat_api.cli", "replay", "chat.jsonl", "--json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": "installed", "SIJILL_DATA_DIR": "data"},
    )
    assert [fact["value"] for fact in json.loads(printed)["memories"]] == ["email"]
