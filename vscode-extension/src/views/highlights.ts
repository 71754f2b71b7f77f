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
    this.keepColors(repeats, this.shown.get(editor.document) ?? []);
    this.chooseColors(repeats);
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

  /** Rewording a copy can give its group a new id. To the writer it is the same repeat. */
  private keepColors(marks: Mark[], before: Mark[]): void {
    const startOf = ({ range }: Mark) => `${range.start.line}:${range.start.character}`;
    const without = (some: Mark[], others: Mark[]) => {
      const ids = new Set(others.map(({ id }) => id));
      return some.filter(({ id }) => !ids.has(id));
    };
    const gone = new Map(without(before, marks).map((mark) => [startOf(mark), mark.id]));
    for (const mark of without(marks, before)) {
      this.palette.inherit(mark.id, gone.get(startOf(mark)) ?? mark.id);
    }
  }

  private chooseColors(marks: Mark[]): void {
    const passages = new Map<string, Set<string>>();
    for (const { passage, id } of marks) {
      passages.set(passage, (passages.get(passage) ?? new Set<string>()).add(id));
    }
    [...passages.values()].forEach((ids, index, all) => {
      const near = all.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS);
      this.palette.assign(
        [...ids],
        near.flatMap(([first]) => this.palette.known(first ?? "") ?? []),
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
