import contextlib
import io
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from runner import builds
from runner.process import BenchError, output_of

CARGO = """#!/bin/sh
# Its binary holds the manifest that it was built from, and the arguments.
[ -z "$CARGO_FAILS" ] || exit 101
for target; do :; done
mkdir -p "$target"
echo "$(cat Cargo.toml) $*" >"$target/built"
printf '{"executable": null}\\n{"executable": "%s"}\\n' "$target/built"
"""


class Builds(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "cargo").write_text(CARGO)
        (self.root / "cargo").chmod(0o755)
        # Nothing else is inherited: under a git hook, GIT_DIR would name the real repository.
        environment = {"PATH": f"{self.root}:{os.environ['PATH']}", "GIT_CONFIG_NOSYSTEM": "1"}
        self.enterContext(mock.patch.dict(os.environ, environment, clear=True))
        self.enterContext(contextlib.redirect_stderr(io.StringIO()))
        self.git("init")
        self.git("commit", "--allow-empty", "-m", "Start")
        (self.root / "Cargo.toml").write_text("committed")
        self.git("add", "Cargo.toml")
        self.git("commit", "-m", "Release")
        self.git("tag", "-m", "One", "v1")
        (self.root / "Cargo.toml").write_text("edited")
        self.commit = self.git("rev-parse", "HEAD")

    def git(self, *words: str) -> str:
        return output_of(["git", "-C", self.root, "-c", "user.name=A", "-c", "user.email=a@b.invalid", *words]).strip()

    def test_every_name_of_a_commit_gives_its_hash(self) -> None:
        for revision in ["HEAD", "v1", self.commit[:7], ":/Release"]:
            self.assertEqual(builds.commit_named(revision, self.root), self.commit)

    def test_anything_else_is_refused(self) -> None:
        for revision in ["absent", "", "--all", "^HEAD", "HEAD:Cargo.toml", "HEAD~1..HEAD", "1" * 40]:
            with self.subTest(revision), self.assertRaisesRegex(BenchError, "names no commit"):
                builds.commit_named(revision, self.root)

    def test_the_commit_is_built_once_and_not_the_working_tree(self) -> None:
        binary = builds.build_commit(self.commit, self.root)
        self.assertRegex(binary.read_text(), "^committed build --release .*--locked")
        self.assertEqual(list((self.root / "target" / "against" / self.commit).iterdir()), [binary])
        os.environ["CARGO_FAILS"] = "1"
        self.assertEqual(builds.build_commit(self.commit, self.root), binary)

    def test_a_failed_build_is_tried_again(self) -> None:
        with mock.patch.dict(os.environ, CARGO_FAILS="1"), self.assertRaisesRegex(BenchError, "failed"):
            builds.build_commit(self.commit, self.root)
        self.assertTrue(builds.build_commit(self.commit, self.root).is_file())

    def test_a_commit_with_no_manifest_is_refused(self) -> None:
        with self.assertRaisesRegex(BenchError, "has no Cargo.toml"):
            builds.build_commit(self.git("rev-parse", "HEAD~1"), self.root)
