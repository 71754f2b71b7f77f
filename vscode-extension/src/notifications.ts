import * as vscode from "vscode";
import { withoutLinks } from "./phrases";

/** Buttons by their titles. */
export type Actions = Record<string, () => unknown>;

export const run = (command: string, ...args: unknown[]) =>
  vscode.commands.executeCommand(command, ...args);

export const showLog: Actions = { "Show Log": () => run("simba.showLog") };

// These return at once, because a notification may never be answered.
export function inform(message: string, actions: Actions = {}): void {
  act(
    vscode.window.showInformationMessage(withoutLinks(message), ...Object.keys(actions)),
    actions,
  );
}

export function complain(message: string, actions: Actions = {}): void {
  act(vscode.window.showErrorMessage(withoutLinks(message), ...Object.keys(actions)), actions);
}

function act(answer: Thenable<string | undefined>, actions: Actions): void {
  void answer.then((title) => title && actions[title]?.());
}
