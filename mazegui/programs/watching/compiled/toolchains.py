"""The commands that build and start a program, for compilers like GCC and for Java's."""

import os
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from mazegui.programs.watching.compiled.languages import CPP, JAVA, C, Language

_STACK_BYTES = 64 << 20  # A script has this much too. On Linux the program inherits it.
_EXECUTABLE = "program.exe"  # Only Windows needs the suffix, and it does no harm elsewhere.
# New compilers refuse these, and those of most courses let them pass.
_OLD_HABITS = (
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "return-mismatch",
    "return-type",
)
_C_OPTIONS = ("-std=gnu11", "-fcommon", *(f"-Wno-{habit}" for habit in _OLD_HABITS))
_FIRST_GCC_WITH_CPP_17 = 5
_JAVA_OPTIONS = (
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    *(f"-D{prefix}{stream}.encoding=UTF-8" for prefix in ("", "sun.") for stream in ("stdout", "stderr")),
)


class CompilerError(Exception):
    """Its text is all that the compiler said."""


class Toolchain(ABC):
    def __init__(self, compiler: str) -> None:
        self.compiler = compiler

    @abstractmethod
    def compile(
        self, folder: Path, files: Sequence[str], options: Sequence[str], runtime: Sequence[str] = ()
    ) -> None:
        """Build these files in that folder, or raise `CompilerError`.

        The files of the `runtime` are part of the program too, but are not compiled if they have been.
        """

    @abstractmethod
    def built_of(self, folder: Path, runtime: Sequence[str]) -> list[Path]:
        """What the compiler has made of these files in that folder."""

    @abstractmethod
    def command(self, folder: Path) -> list[str]:
        """The words that start what was built there. In Java, the name of a class must follow."""

    @property
    def search_path(self) -> str:
        """MinGW's tools, and the programs that they build, need the libraries beside the compiler."""
        return os.pathsep.join([str(Path(self.compiler).parent), *os.get_exec_path()])

    def _run(self, words: Sequence[str], folder: Path | None = None) -> str:
        # Errors are read in English. An old MinGW cannot use a temporary folder with a Chinese name.
        variables = {"PATH": self.search_path, "LC_MESSAGES": "C", "LANGUAGE": "C"}
        variables |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), ".")
        done = subprocess.run(
            [self.compiler, *words],
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        said = done.stdout.decode(errors="replace").replace("\r\n", "\n")
        if done.returncode:
            raise CompilerError(said)
        return said


def _as_c(files: Sequence[str]) -> list[str]:
    """`g++` reads a C file as C++, unless it is told otherwise just before each."""
    return [word for file in files for word in ("-x", "c", file)]


def _object_of(file: str) -> str:
    return Path(file).stem + ".o"


class _C(Toolchain):
    def compile(
        self, folder: Path, files: Sequence[str], options: Sequence[str], runtime: Sequence[str] = ()
    ) -> None:
        objects = self._compile_apart(folder, runtime)
        self._link(folder, [*_C_OPTIONS, *options, *_as_c(files), "-x", "none", *objects])

    def built_of(self, folder: Path, runtime: Sequence[str]) -> list[Path]:
        objects = (folder / _object_of(file) for file in runtime)
        return [each for each in objects if each.exists()]

    def _compile_apart(self, folder: Path, in_c: Sequence[str]) -> list[str]:
        """Returns the names of their object files. Those that are there already are not made again."""
        missing = [file for file in in_c if not self.built_of(folder, [file])]
        if missing:
            self._run(["-w", "-pipe", *_C_OPTIONS, "-c", *_as_c(missing)], folder)
        return [_object_of(file) for file in in_c]

    def _link(self, folder: Path, words: Sequence[str]) -> None:
        stack: list[str] = []
        if sys.platform == "win32":
            stack = [f"-Wl,--stack,{_STACK_BYTES}"]
        elif sys.platform == "darwin":
            stack = [f"-Wl,-stack_size,{_STACK_BYTES:#x}"]
        # With a table of lines, the linker's errors name one too.
        self._run(["-w", "-g1", "-pipe", *words, "-o", _EXECUTABLE, "-lm", *stack], folder)

    def command(self, folder: Path) -> list[str]:
        return [str(folder / _EXECUTABLE)]


class _Cpp(_C):
    def compile(
        self, folder: Path, files: Sequence[str], options: Sequence[str], runtime: Sequence[str] = ()
    ) -> None:
        in_c = [file for file in files if file.endswith(C.suffixes)]
        # The options may include a header that only C++ can read.
        self._compile_apart(folder, [*in_c, *runtime])
        inputs = [_object_of(file) if file in in_c else file for file in files]
        inputs += map(_object_of, runtime)
        try:
            self._link(folder, [self._standard, *options, *inputs])
        except CompilerError as error:
            # C++17 took names such as `size` and `data`, which older programs give to their own variables.
            if "is ambiguous" not in str(error) and "'register'" not in str(error):
                raise
            self._link(folder, ["-std=gnu++11", *options, *inputs])

    @cached_property
    def _standard(self) -> str:
        """C++17, or C++11 for Dev-C++'s old compiler. Apple's also gives a low number, but is no GCC."""
        major = self._run(["-dumpversion"]).strip().partition(".")[0]
        is_old = major.isdecimal() and int(major) < _FIRST_GCC_WITH_CPP_17 and sys.platform != "darwin"
        return "-std=gnu++11" if is_old else "-std=gnu++1z"


class _Java(Toolchain):
    def compile(
        self, folder: Path, files: Sequence[str], options: Sequence[str], runtime: Sequence[str] = ()
    ) -> None:
        own = [f"-J{each}" for each in (*_JAVA_OPTIONS, "-XX:TieredStopAtLevel=1", "-Duser.language=en")]
        if not self.built_of(folder, runtime):
            files = [*files, *runtime]
        class_path = os.pathsep.join(filter(None, [".", os.environ.get("CLASSPATH")]))
        usual = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", class_path, "-d", "."]
        self._run([*own, *usual, *options, *files], folder)

    def built_of(self, folder: Path, runtime: Sequence[str]) -> list[Path]:
        """A file may give several classes, so this is all in their packages."""
        packages = {(folder / file).parent for file in runtime}
        return [each for package in packages for each in package.glob("*.class")]

    def command(self, folder: Path) -> list[str]:
        compiler = Path(self.compiler).resolve()
        java = compiler.with_name("java" + compiler.suffix)
        return [str(java), *_JAVA_OPTIONS, "-Xmx1g", f"-Xss{_STACK_BYTES}", "-cp", str(folder)]


def toolchain_for(language: Language, compiler: str) -> Toolchain:
    return {C: _C, CPP: _Cpp, JAVA: _Java}[language](compiler)
