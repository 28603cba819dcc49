"""Installs Linstock as a host would, outside the checkout, and plays: `python -m tests.check_install wheel|git`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LINES = (
    "/fire points:7 range:2 mods:night,column dice:34\n/table name:fire\n/rule term:Bloodlust\n/roll expression:2d1\n"
)


def check(source, folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "--quiet"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    wanted = next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([*pip, "install", wanted], check=True)

    env = os.environ | {"LINSTOCK_DB": str(folder / "games.db"), "XDG_CACHE_HOME": str(folder), "PYTHONPATH": ""}
    command = [programs / "linstock", "console", "--json"]
    printed = subprocess.run(command, input=LINES, stdout=subprocess.PIPE, text=True, cwd=folder, env=env, check=True)
    fire, table, rule, roll = map(json.loads, printed.stdout.splitlines())
    assert fire["readings"] == [{"table": "fire", "line": "7-8", "roll": 34, "result": "1/1"}], fire
    assert Path(table["files"][0]).read_bytes().startswith(b"\x89PNG"), table
    assert rule["ok"], rule
    assert roll["totals"] == [2], roll
    print(f"Installed from {source}: it fires, draws a chart, explains a rule and rolls.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1], Path(scratch))
