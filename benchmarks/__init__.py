"""Measurements of quality and speed. Each module is run with `python -m`."""
