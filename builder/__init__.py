import rules  # noqa: F401  (makes the old names of modules importable)
