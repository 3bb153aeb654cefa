"""Merging comes before the schema and cannot import it, so this holds the two descriptions of a game together."""

from zasady.language.merge.shapes import GAME, KINDS, SECTIONS, WORDING, Form
from zasady.language.schema import game, shapes


def pairs(schema, merging, path):
    yield path, schema, merging
    for key, part in schema.parts().items():
        yield from pairs(part, merging.inside(key), f"{path}.{key}")


def test_merging_knows_every_section():
    assert set(SECTIONS) == set(game.GAME.parts())


def test_merging_knows_every_table_list_and_short_form():
    def agrees(schema, merging):
        if isinstance(schema, shapes.Table):
            return merging.form is Form.TABLE and merging.listed == schema.listable
        if isinstance(schema, shapes.Record):
            return merging.short[:1] == ((schema.short,) if schema.short else ())
        if isinstance(schema, shapes.ListOf):
            return merging.form in (Form.IDS, Form.VALUE)
        return merging is WORDING or not isinstance(schema, shapes.Words)

    places = [*pairs(game.GAME, GAME, "game"), *pairs(game.KINDS, KINDS, "kinds")]
    assert [path for path, schema, merging in places if not agrees(schema, merging)] == []
