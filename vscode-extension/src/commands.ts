// Every command, including the server's: its lenses and code actions name them too.
import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { asPlainRange, peekAtCopies, reveal } from "./navigation";
import { complain, inform, run } from "./notifications";
import { reasonFor } from "./phrases";
import type { Location, Range, SummaryOptions } from "./protocol";
import type { Server } from "./server/server";
import type { Setup } from "./server/setup";
import type { SummaryPanel } from "./summary/panel";
import type { FindingRow } from "./views/repeats";
import { showMenu, showSkipped } from "./views/status";

export function registerCommands(
  server: Server,
  setup: Setup,
  panel: SummaryPanel,
  log: vscode.LogOutputChannel,
): vscode.Disposable[] {
  const onServer = (command: string) => async (argument: object) => {
    const client = await server.connected();
    await client?.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
  };
  const summarize =
    (scope: "Workspace" | "Document" | "Selection") =>
    async (...args: unknown[]) => {
      const { uri, range, ...options } = withActiveEditor(scope, parsed(args));
      if (scope !== "Workspace" && !(uri && (scope === "Document" || range))) {
        inform(`To summarize, first ${uri ? "select some text" : "open a document"}.`);
      } else {
        await panel.open({ command: `simba.summarize${scope}`, uri, range }, options);
      }
    };

  const commands: Record<string, (...args: never[]) => unknown> = {
    summarizeWorkspace: summarize("Workspace"),
    summarizeFolder: summarize("Workspace"),
    summarizeDocument: summarize("Document"),
    summarizeSelection: summarize("Selection"),
    showRepeats: () => run("simba.repeats.focus"),
    showTopics: () => run("simba.topics.focus"),
    showMenu: () => server.status && showMenu(server.status),
    showSkipped: () => showSkipped(server.status),
    showLog: () => log.show(),
    reveal,
    goToCopy: peekAtCopies,
    dismissGroup: onServer("simba.dismissGroup"),
    dismissFinding: (row: FindingRow) => onServer("simba.dismissGroup")(row.dismissal),
    ignoreFile: onServer("simba.ignoreFile"),
    setUp: () => setup.setUp(),
    installPipelines: () => setup.choosePipelines(),
    restart: () => server.restart(),
  };
  return Object.entries(commands).map(([name, command]) =>
    vscode.commands.registerCommand(`simba.${name}`, async (...args: never[]) => {
      try {
        await command(...args);
      } catch (error) {
        complain(`SIMBA: ${reasonFor(error)}`);
      }
    }),
  );
}

type Arguments = SummaryOptions & Partial<Location>;

/** Menus give a Uri, the server's lenses a string and a range, and key bindings options. */
function parsed(args: unknown[]): Arguments {
  const result: Arguments = {};
  for (const argument of args) {
    if (argument instanceof vscode.Uri || typeof argument === "string") {
      result.uri = argument.toString();
    } else if (argument instanceof Object && "start" in argument) {
      result.range = argument as Range;
    } else if (argument instanceof Object) {
      // Only these keys: a menu may pass a row of a tree, or the Explorer's selection.
      const keys = ["uri", "range", "words", "ratio", "sentences", "method", "focus"];
      Object.assign(
        result,
        Object.fromEntries(Object.entries(argument).filter(([key]) => keys.includes(key))),
      );
    }
  }
  return result;
}

function withActiveEditor(scope: string, given: Arguments): Arguments {
  const editor = vscode.window.activeTextEditor;
  if (scope === "Workspace" || !editor) {
    return given;
  }
  const { selection } = editor;
  const range = scope === "Selection" && !selection.isEmpty ? asPlainRange(selection) : undefined;
  return { uri: editor.document.uri.toString(), range, ...given };
}
