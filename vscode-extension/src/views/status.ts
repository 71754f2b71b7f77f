// The status bar item, and the two lists that it leads to.
import * as vscode from "vscode";
import { inform, run } from "../notifications";
import { counted, withoutIcons } from "../phrases";
import type { Status } from "../protocol";
import type { Server, State } from "../server/server";

const WHILE_NOT_READY: Record<Exclude<State, "ready">, [text: string, command: string]> = {
  starting: ["$(loading~spin) SIMBA", "simba.showLog"],
  installing: ["$(loading~spin) SIMBA: setting up", "simba.showLog"],
  indexing: ["$(loading~spin) SIMBA: indexing", "simba.showLog"],
  missing: ["$(cloud-download) SIMBA: set up", "simba.setUp"],
  stopped: ["$(error) SIMBA: stopped", "simba.restart"],
};

export function statusItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 1);
  item.name = "SIMBA";
  const update = () => {
    const { state, status } = server;
    if (status) {
      const counts = {
        warning: status.conflicts,
        copy: status.repeats,
        "circle-slash": status.skipped.length,
      };
      const shown = Object.entries(counts).filter(([, count]) => count);
      item.text = `SIMBA ${shown.map(([icon, count]) => `$(${icon}) ${count}`).join(" ") || "$(check)"}`;
      item.tooltip = `SIMBA: ${findings(status)} in ${counted(status.files, "file")}`;
      item.tooltip += status.skipped.length
        ? `; ${counted(status.skipped.length, "file")} skipped`
        : "";
      item.command = "simba.showMenu";
    } else if (state !== "ready") {
      [item.text, item.command] = WHILE_NOT_READY[state];
      item.tooltip = undefined;
    }
  };
  update();
  item.show();
  return vscode.Disposable.from(item, server.onDidChange(update));
}

export async function showMenu(status: Status): Promise<void> {
  const skipped = {
    label: "$(circle-slash) Show Skipped Files",
    description: counted(status.skipped.length, "file"),
    command: "showSkipped",
  };
  const picked = await vscode.window.showQuickPick(
    [
      {
        label: "$(book) Summarize Workspace",
        description: counted(status.files, "file"),
        command: "summarizeWorkspace",
      },
      {
        label: "$(copy) Show Repeats and Conflicts",
        description: findings(status),
        command: "showRepeats",
      },
      { label: "$(tag) Show Topics", command: "showTopics" },
      ...(status.skipped.length ? [skipped] : []),
      {
        label: "$(output) Show Log",
        description: status.notices.length ? counted(status.notices.length, "notice") : "",
        command: "showLog",
      },
    ],
    { title: "SIMBA" },
  );
  if (picked) {
    await run(`simba.${picked.command}`);
  }
}

export async function showSkipped(status: Status | undefined): Promise<void> {
  if (!status?.skipped.length) {
    inform(status ? "No file was skipped." : "SIMBA has not read the documents yet.");
    return;
  }
  const picked = await vscode.window.showQuickPick(
    status.skipped.map(({ uri, path, reason }) => ({
      label: withoutIcons(path),
      detail: withoutIcons(reason),
      uri,
    })),
    { title: "Files that SIMBA skipped", matchOnDetail: true },
  );
  if (picked) {
    await run("revealInExplorer", vscode.Uri.parse(picked.uri));
  }
}

function findings({ conflicts, repeats }: Status): string {
  return `${counted(conflicts, "conflict")} and ${counted(repeats, "repeated sentence")}`;
}
