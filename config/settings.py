"""Safe defaults for one computer. The variables that change them are in docs/running.md."""

import os
from typing import Any
from urllib.parse import unquote, urlsplit

from config import environment, logs

DATA_DIR = environment.data_dir()
FIXTURES_DIR = environment.ASSETS_DIR / "fixtures"
BASE_URL = environment.base_url()
RELEASE = environment.release()

DEBUG = False
SECRET_KEY = environment.secret_key()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _host := urlsplit(BASE_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
CSRF_TRUSTED_ORIGINS = [BASE_URL] if BASE_URL else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_COOKIES = BASE_URL.startswith("https:")
TRUSTED_PROXY = os.environ.get("MUSTER_TRUSTED_PROXY", "").strip()
# Only a trusted proxy can say that a request came by HTTPS. Without one, a redirect would never end.
SECURE_SSL_REDIRECT = SECURE_COOKIES and bool(TRUSTED_PROXY)
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_COOKIES else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SECURE_COOKIES
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "builder.web.errors.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"
# Room for a 1 MB list with a margin, so that the list's own limit is the one that a player meets.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
# Above what forty players behind one address bring on a club night. Periods are in builder/web/rate_limits.py.
RATE_LIMITS = environment.rate_limits(
    {
        "lists": 1000,
        "edits": 40_000,
        "bytes": 500_000_000,
        "imports": 600,
        "advice": 3000,
        "pdfs": 600,
        "photos": 600,
        "downloads": 120,
        "sign-ups": 150,
        "sign-ins": 200,
        "tries": 10,
        "guesses": 50,
        "resets": 50,
        "mails": 5,
    }
)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",
    "rules",
    "builder",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "builder.web.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "builder.web.middleware.security_headers",
    "builder.web.middleware.Language",
    "builder.web.errors.ExplainTrouble",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "builder.web.middleware.identify_visitor",
    # Before the CSRF check, which a repeated sign-in would fail.
    "builder.web.forms.receive_forms",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    ["builder.web.loader.Unindented", "django.template.loaders.app_directories.Loader"],
                )
            ],
            "context_processors": ["django.template.context_processors.request"],
            "builtins": ["django.templatetags.i18n", "builder.web.tags"],
            "libraries": {"event_tags": "builder.events.tags"},
        },
    }
]

_sqlite: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "muster.sqlite3",
    "CONN_MAX_AGE": None,
}
DATABASES: dict[str, Any] = {"default": environment.database_from_url() or _sqlite}
if DATABASES["default"]["ENGINE"] == _sqlite["ENGINE"]:
    # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # What is erased, such as a photo, is overwritten. Otherwise it would stay in the file and in its backups.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
else:
    # A database that has gone must not hold a page for minutes.
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Keys name all that a value depends on, so nothing needs to expire.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"},
    "pdf": {
        "BACKEND": "builder.pdf.cache.CappedFileCache",
        "LOCATION": DATA_DIR / "pdf-cache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_BYTES": 100_000_000},
    },
}
PHOTOS = os.environ.get("MUSTER_PHOTOS", "").strip() != "0"
PDF_WARM_UP = os.environ.get("MUSTER_PDF_WARM_UP", "").strip() != "0"

LOGIN_URL, LOGIN_REDIRECT_URL = "login", "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "builder.accounts.keys.PasswordRules"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
_mail = environment.mail_server()
MAIL_IS_SET_UP = bool(_mail.hostname)
EMAIL_HOST, EMAIL_PORT = _mail.hostname or "", _mail.port or (465 if _mail.scheme == "smtps" else 587)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_mail.username or ""), unquote(_mail.password or "")
# A password never travels in the clear.
EMAIL_USE_SSL, EMAIL_USE_TLS = _mail.scheme == "smtps", _mail.scheme == "smtp" and bool(_mail.password)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("MUSTER_MAIL_FROM") or f"muster@{_host or 'localhost'}"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [environment.ASSETS_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
TIME_ZONE = "UTC"

# The release is in the path, so that what a module or a stylesheet names is new with each release too.
STATIC_URL = f"/static/{RELEASE}/"
STATICFILES_DIRS = [environment.ASSETS_DIR / "static"]
# Served from where they lie, with no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"masked": {"()": "config.logs.MaskingFormatter", "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "masked"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A mistyped address is no news to a host.
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": [logs.is_news]},
        "waitress.queue": {"level": "ERROR"},
    },
}
