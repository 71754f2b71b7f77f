"""Makes the README's picture from examples/: python -m tests.editors.screenshot [THEME FILE]"""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.editors.programs import SIMBA, copy_of_examples, wait_for
from tests.editors.workbench import build_vsix, expect, open_workbench, system_tools
from tests.support import PROJECT

_PLAIN_EDITOR = {
    "breadcrumbs.enabled": False,
    "editor.cursorBlinking": "solid",
    "editor.folding": False,
    "editor.fontSize": 13,
    "editor.lightbulb.enabled": "off",
    "editor.renderLineHighlight": "none",
    "editor.stickyScroll.enabled": False,
}


def main(theme="Dark Modern", picture=PROJECT / "docs/images/vscode.png"):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        vsix, garden = build_vsix(folder), copy_of_examples(folder)
        tools = system_tools(folder / "bin")
        (tools / "simba").symlink_to(SIMBA)
        settings = _PLAIN_EDITOR | {"workbench.colorTheme": theme}
        env = {"HOME": name, "SIMBA_CACHE": os.path.join(name, "cache")}
        with open_workbench(vsix, folder, garden, [tools], settings, env) as code:
            code.page.set_viewport_size({"width": 1320, "height": 780})
            code.open("irrigation/pump.md")
            code.command("SIMBA: Show Repeats and Conflicts")
            code.command("SIMBA: Summarize Workspace")
            expect(code.panel.locator("h1")).to_have_text("Summary of garden")
            expect(code.rows("Topics").first).to_be_visible()
            expect(code.line("topic:")).to_be_visible()
            expect(code.editor.get_by_role("button", name="Topics:")).to_be_visible()
            wait_for(code.highlights, "the colours")
            code.command("View: Focus First Editor Group")
            code.page.mouse.move(0, 0)
            code.page.screenshot(path=picture)
    # A palette makes it a third of the size.
    Image.open(picture).quantize(256, Image.Quantize.FASTOCTREE).save(picture, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
