import os
import subprocess
import time
from datetime import date
from pathlib import Path


def mark_day(folder: Path) -> None:
    (folder / "today.txt").write_text(date.today().isoformat())


def expires_at(minutes: int) -> float:
    return time.time() + minutes * 60


def log_level() -> str:
    return "verbose" if os.environ.get("SHOP_MODE") == "debug" else "quiet"


def branch_name(remote: str) -> str:
    result = subprocess.run(["git", "branch", "--show-current"], capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError("not a repository")
    return f"{remote}/{result.stdout.strip()}"
