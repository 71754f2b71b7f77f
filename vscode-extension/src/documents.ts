// Which documents the server is told about. A test holds formats.json to the server's own table.
import * as path from "node:path";
import * as vscode from "vscode";
import formats from "./formats.json";

const inAnyCase = (suffix: string) => suffix.replace(/[a-z]/g, (c) => `[${c}${c.toUpperCase()}]`);

export const documentSelector = [
  ...formats.suffixes.map((suffix) => ({ scheme: "file", pattern: `**/*${inAnyCase(suffix)}` })),
  ...formats.languages.map((language) => ({ scheme: "untitled", language })),
];

export function isDocument(document: vscode.TextDocument): boolean {
  return vscode.languages.match(documentSelector, document) > 0;
}

export function isBinary(uri: vscode.Uri): boolean {
  return formats.binarySuffixes.includes(path.extname(uri.path).toLowerCase());
}

/** Keeps the context keys that decide which menus offer to summarize. */
export function followActiveDocument(): vscode.Disposable {
  const update = () => {
    const document = vscode.window.activeTextEditor?.document;
    setContext("inDocument", document !== undefined && isDocument(document));
  };
  setContext("suffixes", [...formats.suffixes, ...formats.binarySuffixes]);
  update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update), // which a change of language also fires
  );
}

export function setContext(key: string, value: unknown): void {
  void vscode.commands.executeCommand("setContext", `simba.${key}`, value);
}
