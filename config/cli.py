"""The `muster` command."""

import argparse
import io
import json
import os
import secrets
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line
from django.db import DatabaseError
from django.utils import translation

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2
# These read their own arguments.
DJANGO_COMMANDS = {
    "backup": "copy all the data to a file, even while serving",
    "restore": "load a backup, into SQLite or PostgreSQL",
    "find": "find a player's things by a name",
    "key": "print a player's key, to hand his things back",
    "remove": "erase a list for good",
    "clean": "erase empty lists that were never edited, and all that has expired",
    "manage": "run one of Django's own commands, such as changepassword",
}


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def system_language() -> str:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return "fr" if locale.startswith("fr") else "en"


def parser() -> argparse.ArgumentParser:
    muster = argparse.ArgumentParser(prog="muster", description="Build, check and print lists.")
    commands = muster.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument("--port", type=port_number, default=8000, help="default: 8000")
    serve.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="open the site to the local network; links carry ADDRESS, by default this computer's likeliest",
    )
    serve.add_argument("--host", help="the address to listen on; default: 127.0.0.1, or all with --lan")

    check = commands.add_parser("check", help="check a list: exit 0 if legal, 1 if illegal, 2 if unreadable")
    check.add_argument("--json", action="store_true", help="print the result as JSON")

    pdf = commands.add_parser("pdf", help="print a list's roster")
    pdf.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    pdf.add_argument("--paper", choices=["a4", "letter"], default="a4")
    pdf.add_argument("--cards", action="store_true", help="cut-out cards, one for each member or tile")
    pdf.add_argument("--no-appendix", action="store_true", help="leave out the rules and long notes")
    pdf.add_argument("--aid", action="store_true", help="add the game's one-page play aid")

    for command in (check, pdf):
        command.add_argument("file", type=Path, metavar="FILE", help="a list: text, CSV, JSON or a Muster PDF")
        command.add_argument("--lang", choices=["en", "fr"], default=system_language())

    for name, summary in DJANGO_COMMANDS.items():
        commands.add_parser(name, help=summary)
    return muster


def fail(message: object) -> int:
    print(f"muster: {message}", file=sys.stderr)
    return UNREADABLE


def run_on_file(arguments: argparse.Namespace) -> int:
    # These commands store nothing, so they must not need the data folder for its key.
    os.environ.setdefault("MUSTER_SECRET_KEY", secrets.token_urlsafe())
    django.setup()
    translation.activate(arguments.lang)

    from builder.exports import verdict_text
    from builder.exports.layouts import join_lines
    from builder.importing import MAX_UPLOAD, understand
    from builder.pdf.errors import PdfError
    from builder.pdf.printing import PrintOptions, roster
    from rules.document import NotAList
    from rules.games import game_of

    try:
        with arguments.file.open("rb") as file:
            imported = understand(file.read(MAX_UPLOAD + 1), catalogue_of=lambda game: game.read_fixtures())
    except (OSError, NotAList) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        if arguments.command == "check" and arguments.json:
            print(json.dumps({"error": cause}))
        return fail(f"{arguments.file}: {cause}")
    for note in imported.notes:
        print(join_lines([f"muster: {note}"]), file=sys.stderr)
    document = imported.document
    game = game_of(document)
    sheet = game.sheet(document, game.catalogue_for(document, game.read_fixtures()))

    if arguments.command == "check":
        print(json.dumps(sheet.result.as_json(), indent=2) if arguments.json else verdict_text(sheet))
        return LEGAL if sheet.result.legal else ILLEGAL
    try:
        options = PrintOptions(
            paper=arguments.paper, appendix=not arguments.no_appendix, cards=arguments.cards, aid=arguments.aid
        )
        arguments.output.write_bytes(roster(game, sheet).with_attachment(document).pdf(options, link=None))
    except PdfError as error:
        return fail(error)
    except OSError as error:
        return fail(f"{arguments.output}: {error.strerror}")
    return 0


def run(words: list[str]) -> int:
    if words[:1] == ["manage"]:
        execute_from_command_line(["muster manage", *words[1:]])
    elif words and words[0] in DJANGO_COMMANDS:
        django.setup()
        call_command(*words)
    elif (arguments := parser().parse_args(words)).command == "serve":
        from config.server import serve

        serve(host=arguments.host, port=arguments.port, lan=arguments.lan is not None, lan_address=arguments.lan)
    else:
        return run_on_file(arguments)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that cannot show a name must still show the verdict.
        sys.stdout.reconfigure(errors="replace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        return run(list(sys.argv[1:] if argv is None else argv))
    except (CommandError, ImproperlyConfigured, OSError) as error:
        return fail(error)
    except (DatabaseError, sqlite3.Error) as error:
        return fail(f"The database cannot be used: {error}")
