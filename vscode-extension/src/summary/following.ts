import * as vscode from "vscode";
import { asPlainRange, asRange } from "../navigation";
import type { Location } from "../protocol";

/** Moves the locations with the text, so that a summary still leads to its sentences after edits. */
export function follow(
  locations: Partial<Location>[],
  event: vscode.TextDocumentChangeEvent,
): void {
  const edited = event.document.uri.toString();
  for (const location of locations) {
    if (location.uri && location.range && vscode.Uri.parse(location.uri).toString() === edited) {
      let { start, end } = asRange(location.range);
      for (const change of event.contentChanges) {
        // Text typed at either edge is outside.
        start = start.isBefore(change.range.end)
          ? earlier(start, change.range.start)
          : moved(start, change);
        end = end.isAfter(change.range.start) ? moved(end, change) : end;
      }
      location.range = asPlainRange(new vscode.Range(earlier(start, end), end));
    }
  }
}

/** Where a position after the start of a change is, once the change is made. */
function moved(position: vscode.Position, { range, text }: vscode.TextDocumentContentChangeEvent) {
  const lines = text.split("\n");
  const line = range.start.line + lines.length - 1;
  if (position.line > range.end.line) {
    return position.translate(line - range.end.line);
  }
  const column = (lines.length > 1 ? 0 : range.start.character) + (lines.at(-1)?.length ?? 0);
  const beyond = position.isAfter(range.end) ? position.character - range.end.character : 0;
  return new vscode.Position(line, column + beyond);
}

const earlier = (a: vscode.Position, b: vscode.Position) => (a.isBefore(b) ? a : b);
