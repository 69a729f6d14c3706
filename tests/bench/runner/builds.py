"""Builds gondwana-run for release, from the working tree or from a commit."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from .process import BenchError, output_of

BINARY = "gondwana-run"


def build(source: Path, *options: str | Path, program: tuple[str, str] = ("--bin", BINARY)) -> Path:
    """Asks cargo where the binary is, since its configuration may move it."""
    command = ["cargo", "build", "--release", *program, "--message-format=json-render-diagnostics"]
    try:
        done = subprocess.run([*command, *options], cwd=source, stdout=subprocess.PIPE, text=True, check=False)
    except OSError as error:
        raise BenchError(f"cannot run cargo: {error.strerror}") from error
    if done.returncode != 0:
        raise BenchError(f"the build in {source} failed")
    for message in map(json.loads, done.stdout.splitlines()):
        if message.get("executable"):
            return Path(message["executable"])
    raise BenchError(f"the build in {source} made no {program[1]}")


def commit_named(revision: str, repository: Path) -> str:
    """The full hash."""
    git = ["git", "-C", repository, "rev-parse"]
    output_of([*git, "--git-dir"])
    try:
        # In two steps, since a suffix would become part of the text that `:/text` searches for.
        named = output_of([*git, "--verify", "--end-of-options", revision]).strip()
        commit = output_of([*git, "--verify", f"{named}^{{commit}}"]).strip()
        # rev-parse passes a negated name, `^main`, through.
        if commit.isalnum():
            return commit
    except BenchError:
        pass
    raise BenchError(f"'{revision}' names no commit in {repository}; expected a hash, a tag or a branch")


def build_commit(commit: str, repository: Path) -> Path:
    """Builds a commit once, and keeps only its binary. An unfinished build is taken up where it stopped."""
    folder = repository / "target" / "against" / commit
    binary, source, target = folder / BINARY, folder / "source", folder / "target"
    if binary.is_file():
        return binary
    print(f"building {commit} in {folder}", file=sys.stderr)
    shutil.rmtree(source, ignore_errors=True)
    source.mkdir(parents=True)
    archive = folder / "source.tar"
    output_of(["git", "-C", repository, "archive", "--output", archive, commit])
    output_of(["tar", "-xf", archive, "-C", source])
    archive.unlink()
    # Or cargo would search upwards, and build the working tree.
    if not (source / "Cargo.toml").is_file():
        raise BenchError(f"commit {commit} has no Cargo.toml")
    build(source, "--locked", "--target-dir", target).replace(binary)
    shutil.rmtree(source)
    shutil.rmtree(target)
    return binary
