// Colours in the editor: one for each group of repeats, and a frame around conflicts.
import * as vscode from "vscode";
import { isDocument } from "../documents";
import { asRange } from "../navigation";
import type { DocumentGroups, Mark } from "../protocol";
import type { Server } from "../server/server";
import { COLORS, type Palette } from "./palette";

const NEIGHBOURS = COLORS.length - 1;

export class Highlights implements vscode.Disposable {
  private readonly repeats = new Map(COLORS.map((color) => [color, decoration(`repeat${color}`)]));
  private readonly conflict = decoration("conflict", {
    outline: "1px dashed",
    outlineColor: new vscode.ThemeColor("simba.conflict"),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  private readonly shown = new WeakMap<vscode.TextDocument, Mark[]>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly palette: Palette,
  ) {
    const refresh = () =>
      Promise.all(vscode.window.visibleTextEditors.map((editor) => this.refresh(editor)));
    this.subscriptions = [
      // A change of settings reaches the server, and so comes back as a change too.
      server.onDidChange(refresh),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
    ];
  }

  dispose(): void {
    vscode.Disposable.from(
      this.conflict,
      ...this.repeats.values(),
      ...this.subscriptions,
    ).dispose();
  }

  private async refresh(editor: vscode.TextEditor): Promise<void> {
    const { document } = editor;
    const { version, uri } = document;
    const isWanted =
      isDocument(document) && vscode.workspace.getConfiguration("simba").get("colors.enabled");
    const answer = isWanted
      ? await this.server.ask<DocumentGroups>("simba/groups", { uri: uri.toString() })
      : undefined;
    // After a further edit the old colours move with the text, and a newer answer is to come.
    if (document.version === (answer?.version ?? version)) {
      this.draw(editor, answer?.groups.filter((mark) => !mark.template) ?? []);
    }
  }

  private draw(editor: vscode.TextEditor, marks: Mark[]): void {
    const repeats = marks.filter((mark) => mark.kind !== "conflict");
    const conflicts = marks.filter((mark) => mark.kind === "conflict");
    this.chooseColors(repeats, this.shown.get(editor.document) ?? []);
    this.shown.set(editor.document, repeats);
    const ranges = (chosen: Mark[]) => chosen.map((mark) => asRange(mark.range));
    editor.setDecorations(this.conflict, ranges(conflicts));
    for (const [color, type] of this.repeats) {
      editor.setDecorations(
        type,
        ranges(repeats.filter((mark) => this.palette.known(mark.id) === color)),
      );
    }
  }

  private chooseColors(marks: Mark[], before: Mark[]): void {
    const startOf = ({ range }: Mark) => `${range.start.line}:${range.start.character}`;
    const ids = new Set(marks.map((mark) => mark.id));
    // Rewording a copy can give its group a new id. To the writer it is the same repeat.
    const replaced = new Map(
      before.filter(({ id }) => !ids.has(id)).map((mark) => [startOf(mark), mark.id]),
    );
    const passages = new Map<string, Mark[]>();
    for (const mark of marks) {
      (passages.get(mark.passage) ?? passages.set(mark.passage, []).get(mark.passage))?.push(mark);
    }
    const colorsOf = (some: Mark[][]) =>
      some.flatMap(([first]) => this.palette.known(first?.id ?? "") ?? []);
    [...passages.values()].forEach((passage, index, all) => {
      const former = passage.map((mark) => replaced.get(startOf(mark))).find(Boolean);
      this.palette.assign(
        passage.map((mark) => mark.id),
        colorsOf(all.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)),
        this.palette.known(former ?? ""),
      );
    });
  }
}

function decoration(color: string, more: vscode.DecorationRenderOptions = {}) {
  return vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor(`simba.${color}Background`),
    overviewRulerColor: new vscode.ThemeColor(`simba.${color}`),
    overviewRulerLane: vscode.OverviewRulerLane.Left,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    ...more,
  });
}
