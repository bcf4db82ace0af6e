#!/usr/bin/env python
"""The same as the `crowdgame` command."""

from crowdgame.cli import main

if __name__ == "__main__":
    main()
