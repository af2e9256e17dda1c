"""The server's own part of the site: the channel to each browser tab, and the work kept there."""
