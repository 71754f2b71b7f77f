"""VS Code with the extension installed: code-server, driven in Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from tests.editors.programs import PATIENCE_SECONDS, lacking, program, wait_for
from tests.support import PROJECT, write_files

EXTENSION = PROJECT / "vscode-extension"
_QUIET_CHROMIUM = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update "
    "--disable-sync"
)
_QUIET_SERVER = (
    "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check "
    "--disable-getting-started-override --disable-proxy"
)
_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.autoClosingBrackets": "never",
    "editor.minimap.enabled": False,
    "editor.occurrencesHighlight": "off",
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "window.menuStyle": "custom",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
}


def expect(locator):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    return expect(locator)


def build_vsix(folder):
    program("code-server")
    if not (EXTENSION / "node_modules").is_dir():
        lacking("needs npm install in vscode-extension")
    vsix = folder / "simba-ls.vsix"
    command = [program("node"), "build.mjs", vsix]
    subprocess.run(command, check=True, cwd=EXTENSION, env=os.environ | {"PYTHON": sys.executable})
    return vsix


@contextmanager
def open_workbench(vsix, folder, workspace, path, settings=(), env=(), trusted=True):
    """A new profile in `folder`. The extension sees `path` as its PATH."""
    chromium = program("chromium")
    if not find_spec("playwright"):
        lacking('needs playwright: pip install ".[editors]"')
    from playwright.sync_api import sync_playwright

    write_files(folder, {"data/User/settings.json": json.dumps(_SETTINGS)})
    _write_settings(folder, dict(settings))
    env = os.environ | dict(env) | {"PATH": os.pathsep.join(map(str, path))}
    with sync_playwright() as playwright, _serve(vsix, folder, workspace, env, trusted) as address:
        running = playwright.chromium.launch(executable_path=chromium, args=_QUIET_CHROMIUM.split())
        page = running.new_page(
            permissions=["clipboard-read", "clipboard-write"],
            viewport={"width": 1400, "height": 900},
        )
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        workbench = Workbench(page, folder, workspace)
        page.goto(f"{address}?folder={quote(str(workspace))}")
        workbench.wait_until_loaded()
        yield workbench


@contextmanager
def _serve(vsix, folder, workspace, env, trusted):
    # Not through its launcher, which needs a PATH, and the tests choose what is on that.
    prefix = Path(program("code-server")).parent.parent
    command = [prefix / "bin/node", prefix / "share/code-server/out/node/entry.js"]
    command += ["--user-data-dir", folder / "data", "--extensions-dir", folder / "extensions"]
    # With this mark, VS Code keeps our PATH instead of asking a login shell for one.
    env = env | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    subprocess.run([*command, "--install-extension", vsix], env=env, check=True)
    command += _QUIET_SERVER.split() + ["--disable-workspace-trust"] * trusted
    output = folder / "code-server.log"
    with output.open("w") as file:
        # In the workspace, as after `code .`, which is where a relative PATH entry would lead.
        process = subprocess.Popen(
            command, env=env, cwd=workspace, stdout=file, stderr=file, start_new_session=True
        )
    try:
        listening = re.compile(r"listening on (http://127\S+)")
        yield wait_for(lambda: listening.search(output.read_text()), output.read_text)[1]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _write_settings(folder, settings):
    write_files(folder, {"data/Machine/settings.json": json.dumps(settings)})


def system_tools(folder):
    """A folder for PATH with what VS Code needs, and no Python or simba."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("sh", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    return folder


class Workbench:
    def __init__(self, page, folder, workspace):
        self.page, self.folder, self.workspace = page, folder, workspace
        self.status = page.locator('.statusbar-item[id="simba-ls.simba-ls.status"]')
        self.notifications = page.locator(".notification-toast")
        self.editor = page.locator(".editor-group-container.active .editor-instance")
        self.active_tab = page.locator(".editor-group-container.active .tab.active")
        self.position = page.locator('[id="status.editor.selection"]')
        self.panel = page.frame_locator("iframe.webview").frame_locator("#active-frame")
        self.storage = folder / "data/User/globalStorage/simba-ls.simba-ls"

    def wait_until_loaded(self):
        self.page.locator(".explorer-folders-view .monaco-list-row, .pane-header").first.wait_for()

    def wait_until_indexed(self, files=r"\d+"):
        expect(self.status).to_have_attribute("aria-label", re.compile(f"in {files} files"))

    def configure(self, settings):
        """Replace the user's settings for this machine."""
        _write_settings(self.folder, settings)

    def log(self):
        logs = sorted((self.folder / "data/logs").rglob("SIMBA.log"), key=os.path.getmtime)
        return "".join(path.read_text() for path in logs)

    def command(self, title):
        self._pick(f">{title}", re.compile(f"^{re.escape(title)}$"))

    def open(self, name):
        title = os.path.basename(name)
        self._pick(name, re.compile(f"^{re.escape(title)}$"))
        expect(self.active_tab).to_contain_text(title)
        expect(self.editor.locator(".view-line").first).to_be_visible()

    def choose(self, title):
        """Click an entry of the open context menu, which ignores clicks at first."""
        entry = self.page.get_by_role("menuitem", name=title)
        entry.hover()
        self.page.keyboard.press("Enter")

    def click_notification(self, title):
        self.notifications.get_by_role("button", name=title, exact=True).click()

    def rows(self, view):
        pane = self.page.locator(".pane", has=self.page.locator(f'h3.title:text-is("{view}")'))
        return pane.locator(".monaco-list-row")

    def line(self, text):
        return self.editor.locator(".view-line", has_text=text).first

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def highlights(self, group=0):
        """The background colour of each highlighted piece of a line, from the top down."""
        editor = self.page.locator(".editor-group-container").nth(group)
        return editor.locator('.view-overlays [class*="TextEditorDecorationType"]').evaluate_all(
            """pieces => pieces
                .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
                .map(piece => getComputedStyle(piece))
                .map(style => style.outlineStyle == "dashed" ? "framed" : style.backgroundColor)"""
        )

    def _pick(self, typed, label):
        """Typed again until it shows, as commands and files turn up while VS Code starts."""
        from playwright.sync_api import TimeoutError

        box = self.page.locator(".quick-input-box input")
        entry = self.page.locator(".quick-input-list .label-name").filter(has_text=label).first

        def is_picked():
            try:
                self.page.locator(".command-center-center").click(timeout=5000)
                box.fill(typed, timeout=5000)
                entry.click(timeout=5000)
            except TimeoutError:
                self.page.keyboard.press("Escape")
                return False
            return True

        wait_for(is_picked, f"{typed} in the palette")
