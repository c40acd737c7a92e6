"""Messages survive the journey between processes, and users' text stays text."""

import marshal

from mazegui.i18n import Message, Plural, sentences, verbatim


def test_packing_keeps_nested_and_plural_messages():
    for n, ending in (1, "1 move"), (1200, "1,200 moves"):
        message = sentences(Message("At {cell}:", cell=(1, 2)), Plural("{n:,} move", "{n:,} moves", n))
        assert str(Message.unpack(marshal.loads(marshal.dumps(message.pack())))) == f"At (1, 2): {ending}"


def test_braces_in_text_are_not_a_template():
    assert str(sentences(verbatim("{0}"), verbatim("{x"))) == "{0} {x"
