"""The extension on a machine that has no server yet."""

import functools
import re
import shlex
import shutil
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.editors.programs import SIMBA, wait_for, write_script
from tests.editors.workbench import expect, open_workbench, system_tools

INSTALL_MILLISECONDS = 900_000


@pytest.fixture
def tools(tmp_path):
    return system_tools(tmp_path / "bin")


@pytest.fixture
def releases(tmp_path):
    """The address of a local stand-in for spaCy's releases, with small untrained pipelines."""
    import spacy

    for language, name in (("en", "core_web_sm"), ("pt", "core_news_md")):
        release = f"{language}_{name}-{version('spacy').rpartition('.')[0]}.0"
        nlp = spacy.blank(language)
        nlp.meta["name"] = name
        nlp.add_pipe("morphologizer").add_label("POS=NOUN")
        nlp.add_pipe("parser").add_label("nsubj")
        nlp.initialize()
        nlp.to_disk(tmp_path / release)
        wheel = tmp_path / "releases" / release / f"{release}-py3-none-any.whl"
        Path(shutil.make_archive(wheel, "zip", tmp_path, release)).rename(wheel)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "releases")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_one_click_sets_up_from_nothing(vsix, tmp_path, garden, tools, releases):
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    env = {"SIMBA_MODELS_URL": releases, "SIMBA_PIPELINES": ""}
    settings = {"simba.server.pipelines": str(tmp_path / "pipelines")}
    with open_workbench(vsix, tmp_path, garden, [tools], settings, env) as code:
        code.open("irrigation/pump.md")
        expect(code.notifications).to_have_text([re.compile("SIMBA needs its server")])
        assert not (code.storage / "environment").exists()
        code.click_notification("Set Up")
        outcome = code.notifications.filter(has_text=re.compile("is set up|failed|did not start"))
        outcome.wait_for(timeout=INSTALL_MILLISECONDS)
        assert "is set up" in outcome.inner_text(), code.log()
        code.click_notification("English and Portuguese")
        wait_for(code.highlights, code.log)
        assert re.search(r"pip install .* /\S+/simba_ls-\S+\.whl\n", code.log())
        expect(code.notifications.filter(has_text="Installed the pipelines")).to_be_visible()
        installed = {path.name for path in (tmp_path / "pipelines").iterdir()}
        assert installed == {"en_core_web_sm", "pt_core_news_md"}

        # An environment from an older release of the extension is updated, unasked and offline.
        stamp = code.storage / "environment/wheel.sha256"
        digest = stamp.read_text()
        stamp.write_text("older")
        code.command("SIMBA: Restart the Server")
        wait_for(lambda: stamp.read_text() == digest, code.log)
        assert "--no-index" in code.log()
        code.command("SIMBA: Summarize Workspace")
        expect(code.panel.locator("h1")).to_have_text("Summary of garden")


def test_what_cannot_start_gets_one_message_and_no_loop(vsix, tmp_path, garden, tools):
    calls = tmp_path / "calls"
    record = f'echo "$1" >> {shlex.quote(str(calls))}'
    write_script(tools / "python3", f"{record}\necho python 3 9 True")
    write_script(tools / "simba", "echo another program of that name")
    with open_workbench(vsix, tmp_path, garden, [tools]) as code:
        code.open("irrigation/pump.md")
        advice = re.compile(r"needs Python 3\.11 or newer.*Install it")
        expect(code.notifications).to_have_text([advice])
        code.command("SIMBA: Show Repeats and Conflicts")
        expect(code.page.get_by_role("button", name="Set Up the Server")).to_be_visible()
        expect(code.notifications).to_have_count(1)
        assert calls.read_text() == "-I\n"

        code.command("Notifications: Clear All Notifications")
        dying = f'{record}\n[ "$1" = --version ] && echo simba 0.1.0'
        code.configure({"simba.server.path": str(write_script(tmp_path / "dying", dying))})
        expect(code.notifications).to_have_text([re.compile("server did not start")])
        expect(code.status).to_contain_text("stopped")

        code.command("Notifications: Clear All Notifications")
        code.configure({"simba.server.path": "bin/simba"})
        expect(code.notifications).to_have_text([re.compile("must be an absolute path")])

        code.configure({"simba.server.path": sys.executable})
        wait_for(code.highlights, code.log)
        assert calls.read_text() == "-I\n--version\nserve\n"


def test_an_untrusted_workspace_chooses_no_program(vsix, tmp_path, garden, tools):
    ran = tmp_path / "ran"
    inside = write_script(garden / ".venv/bin/simba", f"echo > {shlex.quote(str(ran))}")
    (tools / "simba").symlink_to(SIMBA)
    path, settings = [inside.parent, tools], {"simba.server.path": str(inside)}
    with open_workbench(vsix, tmp_path, garden, path, settings, trusted=False) as code:
        code.open("irrigation/pump.md")
        wait_for(code.highlights, code.log)
        wait_for(lambda: "ignored, as the workspace is not trusted" in code.log(), code.log)
        assert not ran.exists()


def test_a_summary_offers_the_pipelines_that_it_lacks(vsix, tmp_path, garden, tools, releases):
    if any(find_spec(name) for name in ("en_core_web_sm", "en_core_web_md", "en_core_web_lg")):
        pytest.skip("an English pipeline is installed as a package, so none is lacking")
    (tools / "simba").symlink_to(SIMBA)
    models = tmp_path / "pipelines"
    env = {"SIMBA_MODELS_URL": releases, "SIMBA_PIPELINES": "", "SIMBA_MODELS": str(models)}
    with open_workbench(vsix, tmp_path, garden, [tools], env=env) as code:
        code.command("SIMBA: Summarize Workspace")
        code.panel.get_by_role("button", name="Install Trained Pipelines").click()
        box = code.page.locator(".quick-input-box input")
        expect(box).to_have_value("en pt")
        box.fill("en")
        box.press("Enter")
        expect(code.notifications).to_have_text([re.compile("Installed the pipelines for en")])
        assert [path.name for path in models.iterdir()] == ["en_core_web_sm"]
