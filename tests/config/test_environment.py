import traceback
from urllib.parse import quote, unquote

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.serving import muster

PASSWORDS = ["Volga/Don", "Volga#Don", "Volga?Don", "1942/Don", "1942#Don", "1942?Don", "V@olga/Don", "[Volga]Don"]
SETTINGS = {
    "DATABASE_URL": ("postgres://anna:{}@localhost/muster", environment.database_from_url),
    "MUSTER_MAIL_URL": ("smtp://anna:{}@localhost:587", environment.mail_server),
}


@pytest.mark.parametrize("password", PASSWORDS)
@pytest.mark.parametrize("variable", SETTINGS)
def test_a_password_that_breaks_its_address_is_explained_and_never_shown(monkeypatch, variable, password):
    url, read = SETTINGS[variable]
    monkeypatch.setenv(variable, url.format(password))
    with pytest.raises(ImproperlyConfigured, match=f"{variable}.*password.*%2F") as raised:
        read()
    shown = "".join(traceback.format_exception(raised.value))
    assert not any(part in shown for part in ("olga", "Don", "1942"))


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_that_is_written_as_the_message_says_is_read_whole(monkeypatch, password):
    for variable, (url, _read) in SETTINGS.items():
        monkeypatch.setenv(variable, url.format(quote(password, safe="@")))
    assert environment.database_from_url()["PASSWORD"] == unquote(environment.mail_server().password) == password


@pytest.mark.parametrize("url", ["postgres:///muster", "postgres://localhost/muster?user=anna@club&sslmode=require"])
def test_postgresqls_other_forms_are_read(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    assert environment.database_from_url()["NAME"] == "muster"


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["backup", "file"], ["manage", "migrate"]])
def test_a_command_gives_the_cause_in_one_line(tmp_path, command):
    run = muster(*command, folder=tmp_path, MUSTER_MAIL_URL="smtp://anna:Volga/Don@localhost")
    assert (run.returncode, len(run.stderr.splitlines()), "%2F" in run.stderr) == (2, 1, True)


def test_the_former_work_limit_is_ignored(monkeypatch):
    monkeypatch.setenv("MUSTER_RATE_LIMITS", "work=600,lists=5")
    assert environment.rate_limits({"lists": 1000}) == {"lists": 5}
