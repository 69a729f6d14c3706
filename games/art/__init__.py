"""Tools that every game's `art/build.py` shares. `./dev art [GAME]` puts this package on the path."""
