"""The subcommands of `crowdgame`. Each is imported only when it runs."""
