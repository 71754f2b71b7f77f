import io
import shutil
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from simba_ls.language.installing import install_pipeline
from simba_ls.language.pipelines import installed_pipelines, models_folder, pipeline_problems, tag
from simba_ls.model import SimbaError, no_progress
from tests.support import S, snapshot_of, write_files

RELEASE = "en_core_web_sm-3.8.0"


def sentences_of(**texts):
    snapshot = snapshot_of({f"{name}.md": text for name, text in texts.items()})
    return [s for document in snapshot.documents.values() for s in document.sentences]


@pytest.fixture
def models(monkeypatch):
    """An empty data folder, and no pipelines among the packages."""
    monkeypatch.delenv("SIMBA_PIPELINES")
    monkeypatch.setattr(sys, "path", [f"{folder}/." for folder in sys.path])
    return Path(models_folder())


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """A real but untrained pipeline, laid out as spaCy's releases are."""
    import spacy

    folder = tmp_path_factory.mktemp("package")
    (folder / "en_core_web_sm").mkdir()
    nlp = spacy.blank("en")
    nlp.meta["name"] = "core_web_sm"
    nlp.to_disk(folder / "en_core_web_sm" / RELEASE)
    return write_files(folder, {"en_core_web_sm/__init__.py": "raise SystemExit('imported')"})


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The folder that a local server gives releases from."""
    folder = tmp_path / "releases"
    folder.mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("SIMBA_MODELS_URL", f"http://127.0.0.1:{http.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        http.shutdown()


def test_tags_line_up_with_the_words(pipelines):
    english, portuguese, turkish = tag(
        sentences_of(
            a="The farmer's  valves don't call `drain --all` twice.",
            b="As válvulas da bomba vazaram ontem.",
            c="Kedi bütün gün pencerenin önünde uyudu.",
        ),
        no_progress,
    )
    assert english[1:6] == [
        ("farmer", "NOUN"),
        ("valve", "NOUN"),
        ("do", "AUX"),
        ("call", "VERB"),
        ("drain all", "X"),
    ]
    assert portuguese[1] == ("válvula", "NOUN")
    assert turkish is None


def test_threads_can_tag_at_once(pipelines):
    batches = [sentences_of(a=f"The {number} pumps leak. " * 20) for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda batch: tag(batch, no_progress), batches))
    assert {tags[2] for result in results for tags in result} == {("pump", "NOUN")}


def test_pipelines_can_be_switched_off(pipelines, monkeypatch):
    monkeypatch.setenv("SIMBA_PIPELINES", "off")
    assert installed_pipelines() == {}
    assert tag(sentences_of(a=S), no_progress) == [None]


def test_packages_supply_pipelines_and_a_workspace_does_not(models, tmp_path, monkeypatch):
    write_files(tmp_path, {"en_a/meta.json": "{}", "site-packages/pt_b/meta.json": "{}"})
    monkeypatch.chdir(tmp_path)
    sys.path[:0] = ["", ".", str(tmp_path), "site-packages"]
    assert installed_pipelines() == {}
    sys.path.append(str(tmp_path / "site-packages"))
    assert installed_pipelines() == {"pt": "pt_b"}


def test_a_damaged_pipeline_is_named_and_left_out_until_it_is_replaced(models, package):
    install_pipeline(str(package), no_progress)
    (models / "en_core_web_sm" / "tokenizer").write_bytes(b"\xc1")
    assert tag(sentences_of(a=S), no_progress) == [None]
    (problem,) = pipeline_problems()
    assert "en_core_web_sm cannot be loaded" in problem and "\n" not in problem
    assert installed_pipelines() == {}

    install_pipeline(str(package), no_progress)
    assert tag(sentences_of(a=S), no_progress) != [None]
    assert pipeline_problems() == ()


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_install_from_an_archive(models, package, tmp_path, kind):
    archive = shutil.make_archive(tmp_path / "saved", kind, package)
    assert install_pipeline(archive, no_progress) == "en_core_web_sm"
    assert installed_pipelines() == {"en": "en_core_web_sm"}
    assert [path.name for path in models.iterdir()] == ["en_core_web_sm"]


def test_install_a_language_from_its_release(models, package, server):
    archive = shutil.make_archive(server / RELEASE / "made", "zip", package)
    Path(archive).rename(server / RELEASE / f"{RELEASE}-py3-none-any.whl")
    stages = []
    assert install_pipeline("en", lambda stage, *_: stages.append(stage)) == "en_core_web_sm"
    assert stages[0] == "Downloading"
    assert installed_pipelines() == {"en": "en_core_web_sm"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("pt", "the server answered 404"),
        ("tr", "no official pipeline to install for tr"),
        ("xx", "unknown language"),
        ("absent.whl", "is not a language code"),
        ("notes.txt", "not a whole .whl"),
        ("empty", "not a spaCy pipeline"),
        ("broken", "does not load"),
    ],
)
def test_a_failed_install_says_why_and_changes_nothing(
    models, package, server, tmp_path, monkeypatch, source, message
):
    install_pipeline(str(package), no_progress)
    before = sorted(models.rglob("*"))
    files = {"notes.txt": S, "empty/a.txt": S, "broken/config.cfg": "[", "broken/meta.json": "{"}
    monkeypatch.chdir(write_files(tmp_path, files))
    with pytest.raises(SimbaError, match=message) as raised:
        install_pipeline(source, no_progress)
    assert "\n" not in str(raised.value)
    assert sorted(models.rglob("*")) == before


def test_a_server_that_hangs_up(models, server, monkeypatch):
    monkeypatch.setattr(SimpleHTTPRequestHandler, "do_GET", lambda handler: None)
    with pytest.raises(SimbaError, match=r"the download failed.*give the path"):
        install_pipeline("en", no_progress)


def test_an_archive_cannot_write_outside_its_folder(models, tmp_path):
    with tarfile.open(tmp_path / "odd.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("../../stray.txt"), io.BytesIO())
    with pytest.raises(SimbaError, match="leads out"):
        install_pipeline(str(tmp_path / "odd.tar.gz"), no_progress)
    assert list(models.iterdir()) == []
