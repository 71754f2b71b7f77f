"""Repeated and conflicting sentences: a search for candidates, verdicts on them, and groups."""
