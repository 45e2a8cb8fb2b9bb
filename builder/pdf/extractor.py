"""A process that reads a PDF and writes its attached JSON, if any. It imports neither Django nor the rest of Muster."""

import io
import signal
import sys

import pypdf

MAX_MEMORY = 160 * 1024 * 1024
# The server stops it sooner, unless the server has itself been stopped.
MAX_SECONDS = 12


def main(most_bytes: int) -> None:
    if sys.platform != "win32":
        signal.alarm(MAX_SECONDS)
    if sys.platform == "linux":
        import resource

        # A small stream may unpack to gigabytes. Elsewhere, pypdf's own limit on a stream applies.
        # Unlike RLIMIT_AS, this leaves out mapped files, such as Fedora's 200 MB of locales.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    for attachment in pypdf.PdfReader(io.BytesIO(sys.stdin.buffer.read())).attachment_list:
        if attachment.name.lower().endswith(".json"):
            sys.stdout.buffer.write(attachment.content[:most_bytes])
            return


if __name__ == "__main__":
    main(int(sys.argv[1]))
