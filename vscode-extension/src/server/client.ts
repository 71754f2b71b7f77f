import * as vscode from "vscode";
import {
  CloseAction,
  type DynamicFeature,
  ErrorAction,
  ExecuteCommandRequest,
  type InitializeParams,
  LanguageClient,
  RevealOutputChannelOn,
  type StaticFeature,
} from "vscode-languageclient/node";
import { documentSelector } from "../documents";
import type { Program, Runner } from "./programs";

export const settings = () => ({ simba: vscode.workspace.getConfiguration().get("simba") });

/** The library's client, less what `Server` does itself: commands, restarts and error messages. */
export class Client extends LanguageClient {
  constructor(program: Program, runner: Runner, onClosed: () => void) {
    super(
      "simba",
      "SIMBA",
      { command: program.command, args: [...program.args, "serve"], options: runner.options },
      {
        documentSelector,
        outputChannel: runner.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: settings,
        initializationFailedHandler: () => false,
        middleware: {
          // A hover would list the copies twice: from these, and in the server's own, better way.
          handleDiagnostics: (uri, diagnostics, next) => {
            diagnostics.forEach((diagnostic) => delete diagnostic.relatedInformation);
            next(uri, diagnostics);
          },
        },
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            setImmediate(onClosed); // once the library has cleaned up
            return {
              action: CloseAction.DoNotRestart,
              message: "The server ended.",
              handled: true,
            };
          },
        },
      },
    );
  }

  /** The library would register the server's commands, but only for as long as it runs. */
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if (
      !("registrationType" in feature) ||
      feature.registrationType.method !== ExecuteCommandRequest.method
    ) {
      super.registerFeature(feature);
    }
  }

  /** The library would show up to four notifications for one failure. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { simbaStatus: true };
  }
}
