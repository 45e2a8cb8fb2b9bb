"""The product's settings, kept away from the developer's own data and database."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("MUSTER_") and name != "MUSTER_CHROMIUM"]:
    del os.environ[name]
os.environ["MUSTER_DATA_DIR"] = tempfile.mkdtemp(prefix="muster-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["MUSTER_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, so that concurrent writes meet the same locks as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

PDF_WARM_UP = False
# Otherwise every test client lists all the static files before its first request.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
