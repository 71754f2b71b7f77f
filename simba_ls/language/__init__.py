"""Blocks of prose to sentences and words; trained pipelines; simplification."""
