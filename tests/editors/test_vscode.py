"""Everyday use of the extension. The tests share one window, as opening one is slow."""

import json
import os
import re
import shlex
import signal

import pytest

from tests.editors.programs import SIMBA, copy_of_examples, wait_for, write_script
from tests.editors.workbench import expect, open_workbench, system_tools
from tests.support import PROJECT, write_files

FILES = len(list((PROJECT / "examples").rglob("*.md")))
TYPED = "Each plot may take three barrows of compost in spring."
MARKUP = "Never paste <img src=x onerror=alert(1)> or [this](command:simba.restart) or $(bug) here."
TEMPLATE = "Write down three things that went well today."


@pytest.fixture(scope="module")
def window(vsix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode")
    garden, tools = copy_of_examples(folder), system_tools(folder / "bin")
    pids, simba = shlex.quote(str(folder / "pids")), shlex.quote(str(SIMBA))
    write_script(tools / "simba", f'[ "$1" = serve ] && echo $$ >> {pids}\nexec {simba} "$@"')
    # Each of these would leave a mark if opening the folder ran it.
    trap = f"echo ran > {shlex.quote(str(folder / 'ran'))}"
    for name in ("simba", "python3", "bin/simba"):
        write_script(garden / name, trap)
    write_files(garden, {"simba_ls/__init__.py": f"import os; os.system({trap!r})"})
    chosen = str(garden / "simba")
    hostile = {"simba.server.path": chosen, "simba.server": {"path": chosen}}
    write_files(garden, {".vscode/settings.json": json.dumps(hostile)})
    path, env = [".", "", "bin", tools], {"PYTHONPATH": str(garden)}
    with open_workbench(vsix, folder, garden, path, env=env) as opened:
        opened.open("irrigation/pump.md")
        opened.wait_until_indexed()
        yield opened


@pytest.fixture
def code(window):
    yield window
    window.configure({})
    window.command("Notifications: Clear All Notifications")
    tabs = window.page.locator(".tab")
    while count := tabs.count():
        window.command("View: Revert and Close Editor")
        expect(tabs).to_have_count(count - 1)


@pytest.fixture
def add_files(code):
    added = []

    def add(texts):
        write_files(code.workspace, texts)
        added.extend(texts)

    yield add
    for name in added:
        (code.workspace / name).unlink()
    code.wait_until_indexed(FILES)


def server_pids(code):
    return [int(pid) for pid in (code.folder / "pids").read_text().split()]


def selected_text(code):
    code.page.keyboard.press("Control+C")
    return " ".join(code.clipboard().split())


def summary_words(code):
    return int(code.panel.locator("#facts").inner_text().split()[0])


def test_opening_a_folder_runs_none_of_its_code(code):
    wait_for(lambda: f"Using {code.folder / 'bin/simba'}" in code.log(), code.log)
    assert re.search(r"1\. The setting.*not set.*2\. The extension's.*3\. simba", code.log(), re.S)
    assert not (code.folder / "ran").exists()


def test_a_sentence_of_the_summary_leads_to_its_source(code):
    code.open("README.md")
    code.command("SIMBA: Summarize Workspace")
    expect(code.panel.locator("h1")).to_have_text("Summary of garden")
    cited = code.panel.locator("li > a.citation").last
    text, name = re.fullmatch(r"(.*) (\S+):\d+", cited.text_content()).groups()
    cited.click()
    expect(code.active_tab).to_contain_text(os.path.basename(name))
    expect(code.position).to_contain_text("selected")
    assert selected_text(code) == text
    expect(cited).to_be_visible()

    # It still does when the text above has grown.
    code.page.keyboard.press("Control+Home")
    code.page.keyboard.insert_text("A new opening.\n\n")
    expect(code.position).not_to_contain_text("selected")
    cited.click()
    expect(code.position).to_contain_text("selected")
    assert selected_text(code) == text


def test_a_summary_is_rerun_copied_and_saved(code):
    code.open("README.md")
    code.editor.get_by_role("button", name="Summarize the workspace").click()
    panel = code.panel
    assert summary_words(code) > 40
    panel.get_by_label("Length").select_option("words")
    panel.get_by_label("Amount").fill("40")
    panel.get_by_label("Method").select_option("cc")
    panel.get_by_role("button", name="Summarize").click()
    wait_for(lambda: summary_words(code) <= 40, "a shorter summary")

    panel.get_by_role("button", name="Copy").click()
    copied = wait_for(lambda: "# Summary" in (text := code.clipboard()) and text, "the copy")
    assert "`cc`" in copied
    assert re.search(r"\[([\w/-]+\.md):(\d+)\]\(\1#L\2\)", copied)

    panel.get_by_role("button", name="Save").click()
    box, saved = code.page.locator(".quick-input-box input"), code.folder / "saved.md"
    expect(box).to_have_value(re.compile("simba-summary.md"))
    box.fill(str(saved))
    # The dialog ignores Enter while it lists the folder.
    wait_for(lambda: box.is_hidden() or code.page.keyboard.press("Enter"), "the dialog to close")
    expect(code.notifications.filter(has_text="Saved the summary")).to_be_visible()
    assert saved.read_text() == copied.replace("](", "](garden/")


def test_a_document_a_selection_and_a_folder_are_summarized(code):
    places = code.panel.locator("li > a .place")
    code.open("compost/bays.md")
    code.command("SIMBA: Summarize Document")
    expect(code.panel.locator("h1")).to_have_text("Summary of bays.md")

    code.line("makes its own compost").click()
    code.page.keyboard.press("Control+L")
    code.command("SIMBA: Summarize Selection")
    expect(code.panel.locator("h1")).to_contain_text("bays.md, lines 3 to")

    code.command("File: Focus on Files Explorer")
    code.page.get_by_role("treeitem", name="bees", exact=True).click(button="right")
    code.choose("Summarize Folder")
    expect(code.panel.locator("h1")).to_have_text("Summary of bees")
    assert {place.split("/")[0] for place in places.all_inner_texts()} == {"bees"}


def test_a_summary_is_cancelled(code):
    code.open("README.md")
    os.kill(server_pids(code)[-1], signal.SIGSTOP)  # as slow as the largest workspace
    try:
        code.command("SIMBA: Summarize Workspace")
        code.panel.get_by_role("button", name="Cancel").click()
        expect(code.panel.get_by_role("status")).to_contain_text("Cancelled")
    finally:
        os.kill(server_pids(code)[-1], signal.SIGCONT)
    code.panel.get_by_role("button", name="Summarize").click()
    expect(code.panel.locator("h1")).to_have_text("Summary of garden")


def test_a_typed_repeat_has_one_colour_in_both_files_until_it_is_undone(code):
    code.open("compost/using-compost.md")
    (existing,) = wait_for(lambda: set(code.highlights()), "the file's own repeat")
    code.command("View: New Editor Group to the Right")
    code.open("README.md")
    code.page.keyboard.press("Control+End")
    code.page.keyboard.insert_text(f"\n{TYPED}")
    (colour,) = wait_for(lambda: set(code.highlights(1)), "the typed copy")
    wait_for(lambda: set(code.highlights(0)) == {existing, colour}, "the original")
    assert colour != existing
    expect(code.editor.locator(".squiggly-info").first).to_be_visible()

    code.page.keyboard.press("ArrowLeft")
    code.page.keyboard.insert_text(" time")
    expect(code.line("time")).to_be_visible()
    code.command("View: Focus Problems (Errors, Warnings, Infos)")
    reworded = re.compile("Part of this sentence|nearly the same words")
    expect(code.page.locator(".markers-panel")).to_contain_text(reworded)
    code.command("View: Toggle Panel Visibility")
    assert set(code.highlights(1)) == {colour}

    code.line("time").click()
    for _ in range(20):  # a word at a time
        code.page.keyboard.press("Control+Z")
    wait_for(lambda: not code.highlights(1), "the typed copy to clear")
    wait_for(lambda: set(code.highlights(0)) == {existing}, "the original to clear")
    expect(code.editor.locator(".squiggly-info")).to_have_count(0)


def test_a_conflict_is_framed_and_its_lens_peeks_at_the_other_side(code):
    code.open("irrigation/pump.md")
    wait_for(lambda: "framed" in code.highlights(), "the frame")
    code.editor.get_by_role("button", name="Conflicts with irrigation/drip-lines.md").click()
    expect(code.page.locator(".peekview-widget")).to_contain_text(re.compile(r"every\s30\sdays"))


def test_hints_and_colours_follow_the_settings(code):
    code.open("irrigation/pump.md")
    hints = code.editor.locator(".view-line", has_text=re.compile(r"topic:\s"))
    expect(hints.first).to_be_visible()
    wait_for(code.highlights, "colours")
    code.configure({"simba.topics.hints": False, "simba.colors.enabled": False})
    expect(hints).to_have_count(0)
    wait_for(lambda: not code.highlights(), "the colours to go")
    expect(code.notifications).to_have_count(0)


def test_both_trees_open_their_places(code):
    code.command("SIMBA: Show Repeats and Conflicts")
    repeats = code.rows("Repeats")
    expect(repeats.first).to_contain_text(re.compile("30 days.*14 days"))
    repeats.filter(has_text="irrigation/pump.md").first.click()
    expect(code.active_tab).to_contain_text("pump.md")
    expect(code.position).to_contain_text("Ln 12,")

    topics = code.rows("Topics")
    topics.filter(has_text=re.compile("^honey", re.I)).first.click()
    expect(code.active_tab).to_contain_text(re.compile("honey.md|hives.md"))


def test_markup_stays_text_and_a_finding_is_dismissed(code, add_files):
    add_files({"a.txt": MARKUP, "b.txt": MARKUP})
    code.open("a.txt")
    code.command("SIMBA: Summarize Document")
    expect(code.panel.locator("a.citation")).to_contain_text(MARKUP)
    expect(code.panel.locator("img")).to_have_count(0)
    code.command("SIMBA: Show Repeats and Conflicts")
    row = code.rows("Repeats").filter(has_text=MARKUP).first
    row.hover()
    row.get_by_role("button", name="Dismiss").click()
    expect(row).to_have_count(0)


def test_a_quick_fix_removes_a_typed_copy(code):
    code.open("README.md")
    code.page.keyboard.press("Control+End")
    code.page.keyboard.insert_text(f"\n{TYPED}")
    wait_for(code.highlights, "the typed copy")
    code.page.keyboard.press("Control+.")
    expect(code.page.locator(".action-widget").get_by_text("Remove this copy")).to_be_visible()
    code.page.keyboard.press("ArrowDown")
    code.page.keyboard.press("Enter")
    expect(code.line("barrows")).to_have_count(0)


def test_template_text_is_quiet_and_skipped_files_are_listed(code, add_files):
    notes = {f"days/day-{day}.md": f"# Day {day}\n\n## Prompt\n\n{TEMPLATE}\n" for day in range(40)}
    add_files(notes | {"photo.txt": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))})
    code.open("days/day-17.md")
    expect(code.editor.locator(".squiggly-hint").first).to_be_visible()
    code.command("SIMBA: Show Repeats and Conflicts")
    expect(code.rows("Repeats").last).to_contain_text("Template text")
    assert not code.highlights()

    expect(code.status).to_have_attribute("aria-label", re.compile("1 file skipped"))
    code.status.click()
    code.page.get_by_role("option", name="Show Skipped Files").click()
    expect(code.page.get_by_role("option", name="photo.txt")).to_be_visible()
    code.page.keyboard.press("Escape")


def test_a_crashed_server_is_restarted_but_not_for_ever(code, add_files):
    code.open("irrigation/pump.md")
    for started in (1, 2):
        os.kill(server_pids(code)[-1], signal.SIGKILL)
        wait_for(lambda before=started: len(server_pids(code)) > before, "a new server")
        # A count that only the new server can have sent.
        add_files({f"note-{started}.md": "# Note"})
        code.wait_until_indexed(FILES + started)
        wait_for(code.highlights, "the colours")
    expect(code.notifications).to_have_count(0)

    os.kill(server_pids(code)[-1], signal.SIGKILL)
    expect(code.notifications).to_have_text([re.compile("ended unexpectedly")])
    expect(code.status).to_contain_text("stopped")
    assert not code.highlights()
    code.click_notification("Restart")
    code.wait_until_indexed()
