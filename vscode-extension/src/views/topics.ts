import * as vscode from "vscode";
import { counted } from "../phrases";
import type { Topics } from "../protocol";
import type { Server } from "../server/server";
import { opening, placeRows, Tree } from "./tree";

export function topicsTree(server: Server): Tree {
  const load = async () => {
    const answer = await server.ask<Topics>("simba/topics", {});
    // Rows have no ids, as two languages can share a keyword. The editor tells them by label.
    const rows = answer?.topics.map(({ keyword, score, files, places }) => ({
      label: keyword,
      description: counted(files, "file"),
      tooltip: `${keyword}: weight ${score.toFixed(2)}, in ${counted(files, "file")}`,
      iconPath: new vscode.ThemeIcon("tag"),
      command: opening(places[0]),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      children: placeRows(places),
    }));
    return rows && { rows, message: rows.length ? undefined : "No topics." };
  };
  // Any edit may move a topic's sentences, though the topics stay.
  return new Tree("simba.topics", server, load, [server.onDidChange, server.onDidChangeTopics]);
}
