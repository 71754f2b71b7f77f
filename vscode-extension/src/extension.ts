// Starts the server and draws what it finds. The extension analyses nothing itself.
import * as fs from "node:fs/promises";
import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { followActiveDocument } from "./documents";
import { Environment } from "./server/environment";
import { Runner } from "./server/programs";
import { Server } from "./server/server";
import { Setup } from "./server/setup";
import { SummaryPanel } from "./summary/panel";
import { Highlights } from "./views/highlights";
import { Palette } from "./views/palette";
import { repeatsTree } from "./views/repeats";
import { statusItem } from "./views/status";
import { topicsTree } from "./views/topics";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("SIMBA", { log: true });
  const runner = new Runner(context.globalStorageUri.fsPath, log);
  await fs.mkdir(runner.folder, { recursive: true });
  const environment = new Environment(runner, context.asAbsolutePath("dist"));
  const server = (running = new Server(runner, environment));
  const setup = new Setup(server, runner, environment);
  const panel = new SummaryPanel(server, context.extensionUri);
  const palette = new Palette();
  context.subscriptions.push(
    log,
    panel,
    server.followSettings(),
    server.onDidMiss(() => setup.offer()),
    followActiveDocument(),
    new Highlights(server, palette),
    repeatsTree(server, palette),
    topicsTree(server),
    statusItem(server),
    ...registerCommands(server, setup, panel, log),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
