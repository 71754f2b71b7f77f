import * as vscode from "vscode";
import { isBinary } from "./documents";
import { run } from "./notifications";
import type { Location, Range } from "./protocol";

export const SUMMARY_VIEW = "simba.summary";

export function asRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function asPlainRange({ start, end }: vscode.Range): Range {
  const plain = ({ line, character }: vscode.Position) => ({ line, character });
  return { start: plain(start), end: plain(end) };
}

export async function reveal(location: Location): Promise<void> {
  const uri = vscode.Uri.parse(location.uri);
  const viewColumn = columnForSources();
  if (isBinary(uri)) {
    // The editor cannot show a PDF or DOCX itself, and a remote one is out of other programs' reach.
    await (vscode.env.remoteName
      ? run("vscode.open", uri, viewColumn)
      : vscode.env.openExternal(uri));
  } else {
    await vscode.window.showTextDocument(uri, { selection: asRange(location.range), viewColumn });
  }
}

/** The active group, unless the summary is there: it should stay in view. */
function columnForSources(): vscode.ViewColumn {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  const showsSummary = ({ activeTab }: vscode.TabGroup) =>
    activeTab?.input instanceof vscode.TabInputWebview &&
    activeTab.input.viewType.endsWith(SUMMARY_VIEW);
  return (
    [activeTabGroup, ...all].find((group) => !showsSummary(group))?.viewColumn ??
    vscode.ViewColumn.Beside
  );
}

/** Shows the other copies inside the editor, so that the writer keeps their place. */
export async function peekAtCopies(other: Location, here: Location): Promise<void> {
  const [uri, range] = [vscode.Uri.parse(here.uri), asRange(here.range)];
  const copies = await vscode.commands.executeCommand<vscode.Location[]>(
    "vscode.executeReferenceProvider",
    uri,
    range.start,
  );
  const others = copies.filter(
    (copy) =>
      !isBinary(copy.uri) &&
      !(copy.uri.toString() === uri.toString() && copy.range.contains(range.start)),
  );
  await (others.length
    ? run("editor.action.peekLocations", uri, range.end, others, "peek")
    : reveal(other));
}
