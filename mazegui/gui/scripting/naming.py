"""Which language the editor's text is in, and the file name that goes with it."""

from pathlib import PurePath

from mazegui.programs.watching.compiled.languages import CPP, C, Language, language_of


def _named_by(file_name: str) -> Language | None:
    return language_of("", file_name)


def _suits(file_name: str, language: Language | None) -> bool:
    """Homework in C is often kept in a `.cpp` file, and the other way round."""
    named = _named_by(file_name)
    return named == language or {named, language} == {C, CPP}


def language_after_edit(text: str, file_name: str, before: Language | None) -> Language | None:
    """None is Python. `file_name` is "" for a text with no file. A half-typed text changes nothing."""
    from mazegui.programs.scripts.recognising import is_python_program

    written = language_of(text)
    if written:
        return language_of(text, file_name) if _suits(file_name, written) else written
    return None if before is None or is_python_program(text) else before


def fitting_name(name: str, language: Language | None, *, has_file: bool) -> str:
    """The name, with another suffix if a program in another language has taken the place of its text."""
    fits = _suits(name, language) if has_file else _named_by(name) == language
    if fits:
        return name
    return PurePath(name).stem + (language.suffixes[0] if language else ".py")
