// The server's life: found, started, restarted after a crash, stopped.
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification } from "vscode-languageclient/node";
import { setContext } from "../documents";
import { complain, run, showLog } from "../notifications";
import { reasonFor } from "../phrases";
import type { Status } from "../protocol";
import { Client, settings } from "./client";
import type { Environment } from "./environment";
import type { Program, Runner } from "./programs";
import { findServer } from "./search";

export type State = "starting" | "installing" | "indexing" | "ready" | "missing" | "stopped";

const START_MILLISECONDS = 60_000;
const MOST_RESTARTS = 2;
const CRASH_MEMORY_MILLISECONDS = 600_000;

export class Server {
  state: State = "starting";
  /** Set while the state is "ready". */
  status?: Status;
  program?: Program;
  private client?: Client;
  private queue: Promise<unknown> = Promise.resolve();
  private crashes: number[] = [];
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly topicsChanged = new vscode.EventEmitter<void>();
  private readonly missed = new vscode.EventEmitter<void>();
  /** The state has changed, or the index has. */
  readonly onDidChange = this.changed.event;
  readonly onDidChangeTopics = this.topicsChanged.event;
  /** A search has found no server. */
  readonly onDidMiss = this.missed.event;

  constructor(
    private readonly runner: Runner,
    private readonly environment: Environment,
  ) {}

  /** `install` is done while no server runs, and says whether to start one. */
  restart(install?: () => Promise<boolean>): Promise<void> {
    return this.inTurn(async () => {
      await this.end(install ? "installing" : "starting");
      await this.start((await install?.()) === false);
    });
  }

  stop(): Promise<void> {
    return this.end("stopped");
  }

  /** The client, for something that the user asked for. If there is none, they are told why. */
  async connected(): Promise<Client | undefined> {
    const isDown = this.state === "missing" || this.state === "stopped";
    await (isDown ? this.restart() : this.queue);
    return this.client;
  }

  /** A request made in the background: without an answer there is just nothing to show. */
  async ask<Answer>(method: string, params: object): Promise<Answer | undefined> {
    try {
      return this.status && (await this.client?.sendRequest<Answer>(method, params));
    } catch (error) {
      this.runner.log.warn(`${method} failed: ${reasonFor(error)}`);
      return undefined;
    }
  }

  followSettings(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        if (event.affectsConfiguration("simba.server")) {
          await this.restart();
        } else if (event.affectsConfiguration("simba")) {
          await this.client?.sendNotification(DidChangeConfigurationNotification.type, {
            settings: settings(),
          });
        }
      }),
    );
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async start(quietly: boolean): Promise<void> {
    try {
      this.program = await findServer(this.runner, this.environment);
      if (this.program) {
        await this.connect(this.program);
      } else {
        this.enter("missing");
        if (!quietly) {
          this.missed.fire();
        }
      }
    } catch (error) {
      await this.stop();
      complain(`SIMBA's server did not start: ${reasonFor(error)}`, {
        ...showLog,
        "Open Settings": () => run("workbench.action.openSettings", "simba.server"),
      });
    }
  }

  private async connect(program: Program): Promise<void> {
    const client: Client = new Client(program, this.runner, () => {
      // After a failed start, which has its own message, this is no longer the client.
      void this.queue.then(() => (this.client === client ? this.recover() : undefined));
    });
    client.onNotification("simba/status", (status: Status) => {
      if (this.client === client) {
        this.enter("ready", status);
      }
    });
    client.onNotification("simba/topicsChanged", () => this.topicsChanged.fire());
    this.client = client;
    this.enter("indexing");
    const tooLong = sleep(START_MILLISECONDS, "late", { ref: false });
    if (await Promise.race([client.start(), tooLong])) {
      throw new Error("it does not answer");
    }
  }

  private async recover(): Promise<void> {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_MEMORY_MILLISECONDS), now];
    // One that died in its first scan would only die there again.
    if (this.state === "ready" && this.crashes.length <= MOST_RESTARTS) {
      await this.restart();
    } else {
      await this.stop();
      complain("SIMBA's server ended unexpectedly.", { ...showLog, Restart: () => this.restart() });
    }
  }

  private async end(next: State): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.enter(next);
    // It fails if the server is dead or does not answer; the library ends the process anyway.
    await client?.dispose().catch(() => undefined);
  }

  private enter(state: State, status?: Status): void {
    if (state !== this.state) {
      setContext("state", state);
    }
    this.state = state;
    this.status = status;
    this.changed.fire();
  }
}
