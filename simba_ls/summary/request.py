"""The one call shape of every summary method."""

from collections.abc import Callable
from typing import NamedTuple

from simba_ls.model import Documents, Progress, Summary
from simba_ls.settings import Settings
from simba_ls.summary.budget import Budget


class Request(NamedTuple):
    documents: Documents  # between them they have at least one sentence
    budget: Budget
    settings: Settings
    progress: Progress


Method = Callable[[Request], Summary]
