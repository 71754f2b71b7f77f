"""The default summary on real text."""

import pytest

from simba_ls.settings import Settings, SummarySettings
from simba_ls.summary import summarize
from simba_ls.workspace import Configure, Workspace
from tests.support import corpus


def sections_of(*folders, words=600):
    documents = Workspace().apply([Configure(list(map(str, folders)))]).documents
    return summarize(documents, Settings(summary=SummarySettings(words=words))).sections


@pytest.mark.parametrize("name", ["cstnews", "duc2002", "multinews", "opinosis"])
def test_a_news_cluster_is_one_section(name):
    folders = sorted(corpus(name).glob("*/docs"))
    assert folders
    assert [f.parent.name for f in folders if len(sections_of(f, words=250)) != 1] == []


def test_mixed_clusters_come_apart():
    folders = [corpus("duc2002") / name / "docs" for name in ("d061", "d064", "d065")]
    sections = sections_of(*folders, words=200)
    sources = [{s.source.path.split("docs")[-2] for s in section.sentences} for section in sections]
    assert [len(own) for own in sources] == [1, 1, 1]


@pytest.mark.parametrize(
    ("name", "opening", "title"),
    [
        ("ws-rust-book", "Rust Programming Language", "Ownership"),
        ("ws-rust-book-pt", "Linguagem de Programação Rust", "Ownership"),
        ("ws-packaging", "Python Packaging User Guide", "Specifications"),
    ],
)
def test_a_manual_says_what_it_is_and_names_its_parts(name, opening, title):
    sections = sections_of(corpus(name))
    assert opening in sections[0].sentences[0].text
    assert any(title in section.title for section in sections)
    assert all(section.keywords and section.files for section in sections)
