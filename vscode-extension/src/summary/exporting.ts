// A summary as Markdown, for the clipboard or a file.
import * as path from "node:path";
import * as vscode from "vscode";
import { inform } from "../notifications";

// The server escapes brackets in text, and brackets and spaces in addresses.
const FILE_LINK = /(?<!\\)\]\((file:[^)#\s]+)/g;

export async function copyMarkdown(markdown: string): Promise<void> {
  const root = vscode.workspace.workspaceFolders?.[0]?.uri;
  await vscode.env.clipboard.writeText(root ? linkedFrom(root.fsPath, markdown) : markdown);
  inform("Copied the summary as Markdown.");
}

export async function saveMarkdown(markdown: string): Promise<void> {
  const root = vscode.workspace.workspaceFolders?.[0]?.uri;
  const target = await vscode.window.showSaveDialog({
    // Not summary.md, which on most disks is the SUMMARY.md that holds a book's contents.
    defaultUri: root && vscode.Uri.joinPath(root, "simba-summary.md"),
    filters: { Markdown: ["md"] },
  });
  if (target) {
    const text = linkedFrom(path.dirname(target.fsPath), markdown);
    await vscode.workspace.fs.writeFile(target, Buffer.from(text));
    inform(`Saved the summary as ${vscode.workspace.asRelativePath(target)}.`);
  }
}

/** With relative links, which also work on other people's machines. */
function linkedFrom(folder: string, markdown: string): string {
  return markdown.replace(FILE_LINK, (link, address: string) => {
    const relative = path.relative(folder, vscode.Uri.parse(address).fsPath);
    const escaped = relative.split(path.sep).map(encodeURIComponent).join("/");
    return path.isAbsolute(relative)
      ? link
      : `](${escaped.replaceAll("(", "%28").replaceAll(")", "%29")}`;
  });
}
