"""`python -m playground` is the neural-playground command."""

from playground.ui.command import main

main()
