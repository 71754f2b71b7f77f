"""Keywords and topics: pure functions of the documents and the settings."""

from simba_ls.topics.finding import contrast_keywords, find_topics

__all__ = ["contrast_keywords", "find_topics"]
