"""From a stored game to its table."""

import json

from django.utils.translation import get_language

from builder.play.models import Play
from builder.reading import Reading
from rules import store
from rules.games import game_of, typed
from rules.memory import remembered
from rules.play import Table, View
from rules.table_kinds import TABLE_KINDS


@remembered(64)
def laid(kind: str, setup: str, digest: str | None, language: str) -> Table:
    content, sheet = json.loads(setup), None
    if digest:
        document = typed(content["list"])
        sheet = Reading(document, store.at_version(game_of(document), digest)).sheet
    return TABLE_KINDS[kind].lay(sheet, content["terms"])


def table_of(play: Play) -> Table:
    return laid(play.kind, play.setup, play.catalogue_id, get_language())


def view_of(play: Play, *, follower: bool) -> View:
    table = table_of(play)
    return table.view(table.position(play.state), follower=follower)
