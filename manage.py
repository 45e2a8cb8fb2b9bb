#!/usr/bin/env python
"""Django's commands, and `serve`."""

import os
import sys

if __name__ == "__main__":
    if sys.argv[1:2] == ["serve"]:
        # Its flags decide some settings, so it runs before Django reads them.
        from config.cli import main

        sys.exit(main())

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line()
