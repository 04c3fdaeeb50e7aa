"""`knights-trial serve`."""

from typing import Annotated

import typer

from knights_trial.cli import options

DEFAULT_PORT = 8136

PortOption = Annotated[
    int, options.number("--port", "The port to listen on; 0 takes any free one.", lowest=0, highest=65535)
]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Print the address, but do not open it.")]


def serve(port: PortOption = DEFAULT_PORT, no_browser: NoBrowserOption = False) -> None:
    """Configure, compare, publish and play in your browser.

    The page is served on 127.0.0.1, to this computer only, and needs no network. Ctrl-C stops it.

    Examples:
      knights-trial serve
      knights-trial serve --port 9000 --no-browser
    """
    import os
    import time
    import webbrowser

    from knights_trial.cli.main import INTERRUPTED
    from knights_trial.cli.output.streams import tell
    from knights_trial.engine.compiling.ahead import compiling_ahead
    from knights_trial.web.server import serving

    # Python would wait for busy threads. Nothing is lost by not waiting: the cache's files are written atomically.
    with (
        serving(port, if_still_busy=lambda: os._exit(INTERRUPTED)) as address,
        compiling_ahead("practice", "advice", "solver"),  # the page's first request compiles the game
    ):
        print(address, flush=True)
        tell("The page is at this address. Press Ctrl-C to stop.")
        if not no_browser:
            webbrowser.open(address)
        while True:
            time.sleep(3600)  # unlike waiting for a lock, this heeds Ctrl-C on Windows too
