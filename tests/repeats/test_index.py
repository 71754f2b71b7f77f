"""The index against the obvious slow way, and edits against a fresh build."""

import random
from itertools import combinations

import pytest

from simba_ls.formats import MARKDOWN
from simba_ls.model import no_progress
from simba_ls.repeats import index
from simba_ls.repeats.finder import RepeatFinder
from simba_ls.repeats.overlap import OverlapIndex
from simba_ls.repeats.verdicts import judge
from simba_ls.workspace import Close, Configure, Edit, Workspace
from tests.prose import random_document, random_sentence
from tests.support import S, snapshot_of


def described(groups):
    return [
        (g.id, g.kind, g.template, [(s.path, s.source_range) for s in g.sentences]) for g in groups
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_exactly_the_covers(seed):
    chance = random.Random(seed)
    sets = [set(chance.sample(range(25), chance.randint(1, 14))) for _ in range(300)]
    queries = [set(chance.sample(range(30), chance.randint(1, 14))) for _ in range(60)]

    def covers(large, small):
        return len(small) <= len(large) <= 3 * len(small) and 10 * len(large & small) >= 7 * len(
            small
        )

    search = OverlapIndex(sets, 0.7, 3)
    found = dict(search.covers_of(queries, len(sets), no_progress))
    for position, query in enumerate(queries):
        assert sorted(found.get(position, [])) == [
            i for i, s in enumerate(sets) if covers(s, query)
        ]
        assert search.covered_by([query]) == {i for i, s in enumerate(sets) if covers(query, s)}


@pytest.mark.parametrize("seed", range(5))
def test_the_index_equals_a_verdict_on_every_pair(seed):
    chance = random.Random(seed)
    documents = snapshot_of({f"{n}.md": random_document(chance, 25) for n in range(6)}).documents
    finder = RepeatFinder()
    finder.update(documents, no_progress)
    wordings = finder.index.wordings
    expected = {
        (one, other): verdict
        for one, other in combinations(sorted(wordings), 2)
        if (verdict := judge(wordings[one].sentence, wordings[other].sentence))
    }
    links = finder.index.links
    assert {(a, b): v for a in links for b, v in links[a].items() if a < b} == expected
    assert {verdict.kind for verdict in expected.values()} == {"reworded", "contained", "conflict"}


@pytest.mark.parametrize("crowd, rebuild_after", [(100, 2000), (4, 2000), (4, 5), (8, 20)])
@pytest.mark.parametrize("seed", range(3))
def test_any_series_of_edits_equals_a_fresh_build(seed, crowd, rebuild_after, monkeypatch):
    monkeypatch.setattr(index, "CROWD", crowd)
    monkeypatch.setattr(index, "FEWEST_TO_REBUILD", rebuild_after)
    chance = random.Random(seed)
    workspace, texts = Workspace(find_repeats=True), {}
    workspace.apply([Configure([])])
    found = 0
    for _ in range(40):
        name = f"{chance.randrange(5)}.md"
        paragraphs = texts.get(name, random_document(chance, 10)).split("\n\n")
        paragraphs[chance.randrange(len(paragraphs))] = random_sentence(chance)
        texts[name] = "\n\n".join(chance.sample(paragraphs, len(paragraphs)))
        change = Edit(name, texts[name], MARKDOWN)
        if chance.random() < 0.15:
            del texts[name]
            change = Close(name)
        edited, fresh = workspace.apply([change]), snapshot_of(texts, find_repeats=True)
        assert described(edited.groups) == described(fresh.groups)
        assert edited.notices == fresh.notices
        found += len(edited.groups)
    assert found > 40


def test_the_order_of_files_does_not_matter():
    chance = random.Random(0)
    texts = [(f"{n}.md", random_document(chance, 20)) for n in range(5)]
    results = [
        described(snapshot_of(dict(chance.sample(texts, 5)), find_repeats=True).groups)
        for _ in range(4)
    ]
    assert results[0]
    assert results == [results[0]] * 4


def test_a_crowd_of_near_copies_is_announced_and_its_exact_copies_are_found():
    forms = [
        f"The pump in building {n} must be drained before the first frost." for n in range(3000)
    ]
    texts = {"a.md": "\n\n".join([*forms, S]), "b.md": f"{forms[7]}\n\n{S}"}
    snapshot = snapshot_of(texts, find_repeats=True)
    assert [group.sentences[0].text for group in snapshot.groups] == [forms[7], S]
    assert "only their exact copies" in snapshot.notices[0]
