"""Every template, stylesheet and script is named by some other file."""

import re
from pathlib import Path

from builder.web.tags import imports_of
from rules.games import GAMES

ROOT = Path(__file__).parent.parent
QUOTED_FILE = re.compile(r"""["']([\w/.-]+\.(?:html|txt|css|js))["']""")
PER_GAME = re.compile(r"""slug(?:\}|\|add:")/([\w/.-]+)""")


def files(*patterns):
    return [path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()]


def names_in(text):
    per_game = {f"{game.slug}/{name}" for name in PER_GAME.findall(text) for game in GAMES.values()}
    return set(QUOTED_FILE.findall(text)) | per_game


def name_of(asset):
    return "/".join(asset.relative_to(ROOT).parts[1:])


def test_no_template_stylesheet_or_script_is_orphaned():
    assets = files("templates/**/*", "static/css/**/*", "static/js/**/*.js")
    sources = assets + files("builder/**/*.py", "config/**/*.py", "rules/**/*.py")
    named = {name for path in sources for name in names_in(path.read_text("utf-8")) - {name_of(path)}}
    named |= {name for path in files("static/js/*/*.js") for name in imports_of(name_of(path))}
    assert assets
    assert sorted({name_of(asset) for asset in assets} - named) == []
