"""Slow builds, kept on disk under a hash of what went into them."""

import fcntl
import hashlib
import os
import shutil
import time
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cabinet"
# No test run lasts this long, so nothing that is older can still be in use.
STALE_SECONDS = 2 * 60 * 60


def cached(kind, inputs, build):
    """The folder that `build(folder)` fills, built only if these inputs (bytes) are new."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in inputs))
    folder = CACHE / f"{kind}-{digest.hexdigest()[:16]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{kind}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            for other in CACHE.glob(f"{kind}-*"):
                if other.suffix == ".part" or time.time() - other.stat().st_mtime > STALE_SECONDS:
                    shutil.rmtree(other)
            unfinished = folder.with_suffix(".part")
            unfinished.mkdir()
            build(unfinished)
            unfinished.rename(folder)
        os.utime(folder)
    return folder


def contents(folder):
    """The names and contents of a folder's files, as inputs for `cached`."""
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield bytes(path.relative_to(folder))
            yield path.read_bytes()
