// The extension's private Python environment, made from the wheel that it carries.
import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { lock } from "proper-lockfile";
import { reasonFor } from "../phrases";
import { type Program, pythonModule, type Runner } from "./programs";

const PYTHON = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";
const PIP_INSTALL = ["install", "--disable-pip-version-check", "--no-input", "--prefer-binary"];
const SECONDS_TO_WAIT_FOR_LOCK = 900;

export class Environment {
  readonly folder: string;
  readonly server: Program;
  private readonly pip: Program;
  /** Holds the digest of the installed wheel. Written last, so half an environment has none. */
  private readonly stamp: string;

  constructor(
    private readonly runner: Runner,
    private readonly wheelFolder: string,
  ) {
    this.folder = path.join(runner.folder, "environment");
    this.server = pythonModule(path.join(this.folder, PYTHON), "simba_ls");
    this.pip = pythonModule(this.server.command, "pip");
    this.stamp = path.join(this.folder, "wheel.sha256");
  }

  /** After an update of the extension this installs the new wheel, if that needs no download. */
  async isUsable(): Promise<boolean> {
    const installed = await this.installedDigest();
    if (installed === undefined) {
      return false;
    }
    const { file, digest } = await this.wheel();
    if (installed === digest) {
      return true;
    }
    try {
      await this.exclusively(async () => {
        if ((await this.installedDigest()) !== digest) {
          // Forced, because another wheel may have the same version.
          await this.step(this.pip, [
            ...PIP_INSTALL,
            "--no-index",
            "--force-reinstall",
            "--no-deps",
            file,
          ]);
          await this.step(this.pip, [...PIP_INSTALL, "--no-index", file]);
          await fs.writeFile(this.stamp, digest);
        }
      });
      return true;
    } catch (error) {
      this.runner.log.warn(`The environment must be set up again: ${reasonFor(error)}`);
      return false;
    }
  }

  async build(python: string, signal: AbortSignal, report: (stage: string) => void): Promise<void> {
    const { file, digest } = await this.wheel();
    await this.exclusively(async () => {
      signal.throwIfAborted();
      report("making an environment");
      await fs.rm(this.stamp, { force: true });
      await this.step(pythonModule(python, "venv"), ["--clear", this.folder], signal);
      // By its path, never by its name, which on a package index could be anyone's.
      await this.step(this.pip, [...PIP_INSTALL, file], signal, (line) => {
        const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
        if (name ?? line.startsWith("Installing")) {
          report(name ? `getting ${name}` : "installing");
        }
      });
      await fs.writeFile(this.stamp, digest);
    });
  }

  private step(
    program: Program,
    args: string[],
    signal?: AbortSignal,
    watch?: (line: string) => void,
  ) {
    const { log } = this.runner;
    log.info([program.command, ...program.args, ...args].join(" "));
    const onLine = (line: string) => {
      log.info(line);
      watch?.(line);
    };
    return this.runner.run(program, args, { signal, onLine });
  }

  /** Every window has its own copy of the extension, and all share this folder. */
  private async exclusively(work: () => Promise<void>): Promise<void> {
    const release = await lock(this.folder, {
      realpath: false,
      retries: { retries: SECONDS_TO_WAIT_FOR_LOCK, factor: 1, minTimeout: 1000 },
      onCompromised: (error) => this.runner.log.warn(error.message),
    });
    try {
      await work();
    } finally {
      await release().catch(() => undefined); // lost while the machine slept
    }
  }

  private installedDigest(): Promise<string | undefined> {
    return fs.readFile(this.stamp, "utf8").catch(() => undefined);
  }

  private async wheel(): Promise<{ file: string; digest: string }> {
    const name = (await fs.readdir(this.wheelFolder)).find((file) => file.endsWith(".whl"));
    if (!name) {
      throw new Error("this build of the extension has no wheel");
    }
    const file = path.join(this.wheelFolder, name);
    return {
      file,
      digest: createHash("sha256")
        .update(await fs.readFile(file))
        .digest("hex"),
    };
  }
}
