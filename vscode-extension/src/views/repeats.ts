import * as vscode from "vscode";
import { counted } from "../phrases";
import type { Kind, Passage, WorkspaceGroups } from "../protocol";
import type { Server } from "../server/server";
import { COLORS, type Palette } from "./palette";
import { type Listing, opening, placeRows, type Row, Tree } from "./tree";

export interface FindingRow extends Row {
  dismissal: { uri?: string; ids: string[] };
}

const KINDS: Record<Kind, string> = {
  exact: "Repeated word for word",
  reworded: "Repeated in other words",
  contained: "Repeated in part",
  conflict: "Conflict",
};

export function repeatsTree(server: Server, palette: Palette): Tree {
  const load = async () => {
    const answer = await server.ask<WorkspaceGroups>("simba/groups", {});
    return answer && listing(answer, palette);
  };
  return new Tree("simba.repeats", server, load, [server.onDidChange]);
}

function listing({ total, groups }: WorkspaceGroups, palette: Palette): Listing {
  const colors: number[] = [];
  const iconOf = (passage: Passage) => {
    if (passage.kind === "conflict") {
      return new vscode.ThemeIcon("warning", new vscode.ThemeColor("simba.conflict"));
    }
    const color = palette.assign(passage.ids, colors.slice(1 - COLORS.length));
    colors.push(color);
    return new vscode.ThemeIcon("copy", new vscode.ThemeColor(`simba.repeat${color}`));
  };
  const rows: Row[] = groups
    .filter(({ template }) => !template)
    .map((passage) => findingRow(passage, iconOf(passage)));
  const templates = groups.filter(({ template }) => template).map((passage) => findingRow(passage));
  if (templates.length) {
    rows.push({
      id: "templates",
      label: "Template text",
      description: counted(templates.length, "passage"),
      iconPath: new vscode.ThemeIcon("layout"),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      children: templates,
    });
  }
  if (total > groups.length) {
    return { rows, message: `The first ${groups.length} of ${counted(total, "finding")}.` };
  }
  return { rows, message: total ? undefined : "No repeats or conflicts." };
}

function findingRow(passage: Passage, icon?: vscode.ThemeIcon): FindingRow {
  const { id, ids, kind, detail, count, places } = passage;
  const text = places[0]?.text ?? "";
  const description = `${KINDS[kind]}: ${detail}`;
  const isConflict = kind === "conflict";
  const more =
    count > places.length ? [{ label: `and ${counted(count - places.length, "more place")}` }] : [];
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return {
    id,
    // A side bar is narrow, and what differs is what matters in a conflict.
    label: isConflict ? detail : text,
    description: isConflict ? text : detail,
    tooltip: `${description}\n${text}`,
    accessibilityInformation: { label: `${description}. ${text}` },
    iconPath: icon,
    contextValue: "finding",
    command: opening(places[0]),
    collapsibleState: isConflict ? Expanded : Collapsed,
    children: [...placeRows(places), ...more],
    dismissal: { uri: places[0]?.uri, ids },
  };
}
