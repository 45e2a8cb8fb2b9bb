class CommandFailed(Exception):
    """The message is for whoever typed the command."""
