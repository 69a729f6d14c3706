"""The benchmark behind `./dev bench`. Each suite is one module, listed in `__main__.SUITES`."""
