"""Builds a rewritten copy of a program in a scratch folder, and keeps it until the source changes."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mazegui.process.files.scratch import make_private
from mazegui.programs.watching.compiled import console, sources
from mazegui.programs.watching.compiled.kept_runtime import KeptRuntime
from mazegui.programs.watching.compiled.languages import JAVA, SUFFIXES, Language
from mazegui.programs.watching.compiled.toolchains import Toolchain
from mazegui.programs.watching.observers.rewritten import Rewritten

_MOST_BUILDS = 40  # A batch may give a program thousands of mazes, and each can need a build.
_RECORD = "build.json"
_RUNTIMES = "runtimes"  # This folder lies among the builds, and is never forgotten.
# The main file lies this deep in a build, so that the files above it lie in the build too.
_MAIN_FOLDER = Path(*["in"] * sources.MOST_FOLDERS_UP)


class Build(NamedTuple):
    command: list[str]
    why_unwatched: str  # If only the original could be built, this is what went wrong with the copy.


class Builder:
    def __init__(
        self, language: Language, toolchain: Toolchain, files: Mapping[str, str], builds: str
    ) -> None:
        """All builds are kept in the folder `builds`, which several processes may share."""
        self._language = language
        self._toolchain = toolchain
        self._files = files
        self._builds = Path(builds)
        self._home = self._builds / self._name_for(list(files.items()))

    def _name_for(self, content: object) -> str:
        """A name for what this compiler makes of that content."""
        compiler = self._toolchain.compiler
        recipe = json.dumps([compiler, Path(compiler).stat().st_mtime, self._language.key, content])
        return hashlib.sha256(recipe.encode()).hexdigest()[:20]

    @property
    def is_built(self) -> bool:
        return (self._home / _RECORD).exists()

    def build(self) -> Build:
        """Raises `CompilerError`, with what was said about the learner's own text."""
        if not self.is_built:
            self._build_afresh()
        os.utime(self._home)
        launcher, why_unwatched = json.loads((self._home / _RECORD).read_bytes())
        command = self._toolchain.command(self._home / _MAIN_FOLDER)
        return Build([*command, launcher] if launcher else command, why_unwatched)

    def _build_afresh(self) -> None:
        """It gets its name only when it is whole, as this process may be stopped at any time."""
        make_private(str(self._builds))
        self._forget_old_builds()
        draft = self._builds / f"draft-{os.getpid()}"
        try:
            (draft / _RECORD).write_text(json.dumps(self._compile_best(draft)), "ascii")
            with suppress(OSError):  # Another process has just built the same.
                draft.rename(self._home)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _compile_best(self, draft: Path) -> tuple[str, str]:
        """Returns the launcher, if there is one, and the reason, if it had to be the original."""
        texts = self._files if self._language is JAVA else console.with_stand_ins(self._files)
        original = {path: text.encode(errors="replace") for path, text in texts.items()}
        try:
            rewritten = self._language.rewrite(original)
            self._compile(rewritten, draft)
        except Exception as error:  # No fault of the rewriter's may keep a program from running.
            self._compile(Rewritten(original), draft)
            return "", f"{type(error).__name__}: {error}"
        return rewritten.launcher, ""

    def _compile(self, program: Rewritten, draft: Path) -> None:
        files = dict(program.files)
        options = program.options
        runtime = sorted(program.runtime)
        if self._language is not JAVA:
            files |= console.support()
            options = (*console.OPTIONS, *options)
            runtime.append(console.SOURCE)
        shutil.rmtree(draft, ignore_errors=True)
        folder = draft / _MAIN_FOLDER
        for path, content in files.items():
            target = Path(os.path.normpath(folder / path))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        included = {each for path, text in self._files.items() for each in sources.included_by(path, text)}
        units = [path for path in files if path.endswith(SUFFIXES) and path not in included]
        kept = KeptRuntime(self._builds / _RUNTIMES / self._name_for(runtime))
        kept.copy_to(folder)
        self._toolchain.compile(folder, [unit for unit in units if unit not in runtime], options, runtime)
        kept.keep(folder, self._toolchain.built_of(folder, runtime))

    def _forget_old_builds(self) -> None:
        with suppress(OSError):  # Another process is doing the same.
            builds = [each for each in self._builds.iterdir() if each.name != _RUNTIMES]
            newest_first = sorted(builds, key=lambda each: -each.stat().st_mtime)
            for build in newest_first[_MOST_BUILDS:]:
                (build / _RECORD).unlink(missing_ok=True)
                shutil.rmtree(build)
