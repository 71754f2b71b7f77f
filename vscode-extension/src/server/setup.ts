// The only two things that use the network, each after a click: the environment and the pipelines.
import * as vscode from "vscode";
import { complain, inform, run, showLog } from "../notifications";
import { reasonFor } from "../phrases";
import type { Environment } from "./environment";
import { type Runner, usersValue } from "./programs";
import { findPython, findServer, OLDEST_PYTHON } from "./search";
import type { Server } from "./server";

const USUAL_LANGUAGES = "en pt";
const LANGUAGE_CODES = /^\s*[a-z]{2,3}(\s+[a-z]{2,3})*\s*$/;

export class Setup {
  constructor(
    private readonly server: Server,
    private readonly runner: Runner,
    private readonly environment: Environment,
  ) {}

  /** The one message for when there is no server. */
  async offer(): Promise<void> {
    if (!vscode.workspace.isTrusted && (usersValue("path") ?? usersValue("python"))) {
      inform("SIMBA ignores the settings under simba.server until you trust this workspace.", {
        "Manage Trust": () => run("workbench.trust.manage"),
      });
    } else if (await this.python()) {
      inform(
        "SIMBA needs its server. Setting it up downloads Python libraries into a private folder, once.",
        {
          "Set Up": () => this.install(),
        },
      );
    }
  }

  async setUp(): Promise<void> {
    const program = this.server.status && this.server.program;
    if (program) {
      inform(`SIMBA already has a server: ${program.command}`, {
        "Set Up Anyway": () => this.install(true),
      });
    } else {
      await this.install();
    }
  }

  private async install(afresh = false): Promise<void> {
    const python = this.server.state !== "installing" && (await this.python());
    if (!python) {
      return;
    }
    await this.server.restart(async () => {
      // Since the offer, another window may have set it up, and be using it.
      if (!afresh && (await findServer(this.runner, this.environment).catch(() => undefined))) {
        return true;
      }
      const isBuilt = await withProgress("Setting up SIMBA", (signal, report) =>
        this.environment.build(python, signal, report),
      );
      if (isBuilt) {
        void this.offerPipelines();
      }
      return isBuilt;
    });
  }

  async choosePipelines(): Promise<void> {
    const languages = await vscode.window.showInputBox({
      title: "Install spaCy's trained pipelines",
      prompt: "Language codes, such as en pt de. Turkish has no pipeline, and needs none.",
      value: USUAL_LANGUAGES,
      validateInput: (text) => (LANGUAGE_CODES.test(text) ? undefined : "Give codes such as en pt"),
    });
    if (languages) {
      await this.installPipelines(languages);
    }
  }

  private async offerPipelines(): Promise<void> {
    const program = (await this.server.connected()) && this.server.program;
    const listed = program && (await this.runner.probe(program, "models", "list").catch(() => []));
    if (listed?.some((line) => /^[a-z]{2,3} /.test(line))) {
      inform("SIMBA is set up.");
    } else if (listed) {
      inform(
        "SIMBA is set up. With spaCy's trained pipelines it can also shorten long sentences. Download them?",
        {
          "English and Portuguese": () => this.installPipelines(USUAL_LANGUAGES),
          "Choose…": () => this.choosePipelines(),
        },
      );
    }
  }

  private async installPipelines(languages: string): Promise<void> {
    const program = (await this.server.connected()) && this.server.program;
    if (!program) {
      return;
    }
    const codes = languages.trim().split(/\s+/);
    const isInstalled = await withProgress("Installing pipelines", async (signal, report) => {
      for (const code of codes) {
        report(code);
        const onLine = (line: string) => this.runner.log.info(line);
        await this.runner.run(program, ["models", "install", code], { signal, onLine });
      }
    });
    if (isInstalled) {
      inform(`Installed the pipelines for ${codes.join(", ")}.`);
    }
  }

  /** If there is no suitable one, the user is told what to do. */
  private async python(): Promise<string | undefined> {
    const found = await findPython(this.runner).catch((error: unknown) => ({
      advice: `${reasonFor(error)}.`,
    }));
    if ("python" in found) {
      return found.python;
    }
    complain(`SIMBA needs Python 3.${OLDEST_PYTHON} or newer, and ${found.advice}`, {
      "Open Settings": () => run("workbench.action.openSettings", "simba.server.python"),
      "Try Again": () => this.server.restart(),
    });
    return undefined;
  }
}

/** Whether `work` was done. The user can cancel it, and is told if it fails. */
async function withProgress(
  title: string,
  work: (signal: AbortSignal, report: (stage: string) => void) => Promise<void>,
): Promise<boolean> {
  const controller = new AbortController();
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  try {
    await vscode.window.withProgress(options, (progress, token) => {
      token.onCancellationRequested(() => controller.abort());
      return work(controller.signal, (message) => progress.report({ message }));
    });
    return true;
  } catch (error) {
    if (!controller.signal.aborted) {
      complain(`${title} failed: ${reasonFor(error)}`, showLog);
    }
    return false;
  }
}
