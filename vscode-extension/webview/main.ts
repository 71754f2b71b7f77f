// The summary's page.
import { counted } from "../src/phrases";
import type { Citation, Section, Summary } from "../src/protocol";
import { citations, type FromPage, type ToPage } from "../src/summary/messages";
import { onSubmit, showMethod, showOptions } from "./form";
import { byId, element } from "./page";

const editor = acquireVsCodeApi();
const send = (message: FromPage) => editor.postMessage(message);
const part = (id: string) => byId(id, HTMLElement);

function showNews(text: string, isWorking: boolean): void {
  part("stage").textContent = text;
  part("news").hidden = !text;
  part("cancel").hidden = !isWorking;
  document.body.classList.toggle("working", isWorking);
}

function showSummary(summary: Summary): void {
  const indexes = new Map(citations(summary).map((citation, index) => [citation, index]));
  const skipped = summary.skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`);
  part("title").textContent = summary.title;
  part("facts").textContent =
    `${counted(summary.words, "word")} from ${counted(summary.files, "file")}`;
  part("sections").replaceChildren(
    ...summary.sections.map((section) => sectionOf(section, indexes)),
  );
  part("notes").replaceChildren(...[...summary.notices, ...skipped].map(noteOf));
  part("summary").hidden = false;
  showMethod(summary.method);
}

/** Who set up through the extension has no `simba` command, so a button stands in for it. */
function noteOf(note: string): HTMLElement {
  const [before = "", after] = note.split(/`simba models install[a-z ]*`/);
  if (after === undefined) {
    return element("li", "", note);
  }
  const button = element("button", "link", "Install Trained Pipelines");
  button.addEventListener("click", () => send({ type: "installPipelines" }));
  return element("li", "", before, button, after);
}

function sectionOf(
  { title, keywords, sentences }: Section,
  indexes: Map<Citation, number>,
): HTMLElement {
  const list = element("ul", "");
  for (const sentence of sentences) {
    const note = sentence.simplified ? [element("span", "shortened", " (shortened)")] : [];
    const conflicts = sentence.conflicts.map((other) =>
      element(
        "div",
        "conflict",
        link(other, indexes, element("strong", "", "Sources disagree: "), other.text),
      ),
    );
    list.append(element("li", "", link(sentence, indexes, sentence.text, ...note), ...conflicts));
  }
  return element(
    "section",
    "",
    title ? element("h2", "", title) : "",
    keywords.length ? element("p", "keywords", keywords.join(" · ")) : "",
    list,
  );
}

function link(
  citation: Citation,
  indexes: Map<Citation, number>,
  ...content: (Node | string)[]
): HTMLElement {
  const made = element("a", "citation", ...content, " ", element("span", "place", citation.label));
  made.setAttribute("href", "#");
  made.addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation(); // or the editor takes "#" for a link to the top
    document.querySelector(".current")?.classList.remove("current");
    made.classList.add("current");
    send({ type: "reveal", index: indexes.get(citation) ?? -1 });
  });
  return made;
}

window.addEventListener("message", ({ data: message }: MessageEvent<ToPage>) => {
  switch (message.type) {
    case "reset":
      showOptions(message.options);
      part("summary").hidden = true;
      break;
    case "working":
      showNews(`${message.stage}…`, true);
      break;
    case "ended":
      showNews(message.problem, false);
      break;
    case "summary":
      showNews("", false);
      showSummary(message.summary);
  }
});
for (const type of ["cancel", "copy", "save"] as const) {
  part(type).addEventListener("click", () => send({ type }));
}
onSubmit((options) => send({ type: "run", options }));
send({ type: "ready" });
