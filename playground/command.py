"""The neural-playground command."""

import argparse
import os
import runpy
import sys
from importlib.metadata import distribution
from pathlib import Path

from playground.lessons.catalogue import FOLDER_VARIABLE
from playground.ui.address import local_network_address


def main() -> None:
    parser = argparse.ArgumentParser(
        "neural-playground",
        description="Serve the playground, to this computer alone unless it is shared.",
        epilog="Any other option goes to `streamlit run`, such as --server.port 8080.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--share",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let the local network in; ADDRESS is this computer's, and is found if left out",
    )
    parser.add_argument("--lessons", metavar="FOLDER", help="add the lessons in this folder")
    options, others = parser.parse_known_args()
    if options.lessons:
        if not Path(options.lessons).is_dir():
            parser.error(f"{options.lessons} is not a folder")
        os.environ[FOLDER_VARIABLE] = options.lessons
    listening = ["--server.address=127.0.0.1"]
    if options.share is not None:
        try:
            address = options.share or local_network_address()
        except OSError:
            parser.error("this computer's address could not be found: give it after --share")
        listening = ["--server.address=0.0.0.0", f"--browser.serverAddress={address}"]
    sys.argv = ["streamlit", "run", str(_app_script()), *listening, *others]
    runpy.run_module("streamlit", run_name="__main__")


def _app_script() -> Path:
    """Streamlit takes the theme and settings from the .streamlit folder beside it."""
    checkout = Path(__file__).parents[1]
    if (checkout / ".streamlit").is_dir():
        return checkout / "app.py"
    installed = distribution("neural-playground").files or []
    return next(Path(file.locate()).resolve() for file in installed if file.name == "app.py")
