// Choosing and running programs, such that opening a folder never runs its code.
import { spawn } from "node:child_process";
import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";
import * as readline from "node:readline";
import * as vscode from "vscode";

export interface Program {
  command: string;
  args: string[];
}

interface RunOptions {
  signal?: AbortSignal;
  onLine?: (line: string) => void;
}

/** The settings under `simba.server`, each a path that chooses code to run. */
export type PathSetting = "path" | "python" | "pipelines";

const PROBE_MILLISECONDS = 60_000;

/** Isolated, so that nothing is imported from the working directory or from PYTHONPATH. */
export function pythonModule(python: string, module: string): Program {
  return { command: python, args: ["-I", "-m", module] };
}

export function usersValue(name: PathSetting): string | undefined {
  // Machine scope alone is not enough: a workspace could set the whole `simba.server` object.
  const value = vscode.workspace.getConfiguration("simba.server").inspect(name)?.globalValue;
  return typeof value === "string" && value.trim() ? value.trim() : undefined;
}

/** Throws if the setting is not an absolute path. */
export function chosenPath(name: PathSetting): string | undefined {
  const value = vscode.workspace.isTrusted ? usersValue(name) : undefined;
  const expanded = value?.replace(/^~(?=[/\\])/, () => os.homedir());
  if (expanded && !path.isAbsolute(expanded)) {
    throw new Error(`simba.server.${name} must be an absolute path, not ${expanded}`);
  }
  return expanded;
}

/** The programs on the PATH whose names, less any .exe, match. */
export async function programsOnPath(name: RegExp): Promise<string[]> {
  const found = [];
  for (const folder of pathFolders()) {
    const files = await fs.readdir(folder).catch(() => []);
    const matching = files.filter((file) => name.test(file.replace(/\.exe$/i, "")));
    found.push(...matching.map((file) => path.join(folder, file)));
  }
  return found;
}

function pathFolders(): string[] {
  const isUntrusted = (folder: string) =>
    !vscode.workspace.isTrusted &&
    vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path.resolve(folder)));
  const folders = new Set((process.env.PATH ?? "").split(path.delimiter));
  return [...folders].filter((folder) => path.isAbsolute(folder) && !isUntrusted(folder));
}

/** Runs programs in the extension's own folder, never in the workspace. */
export class Runner {
  constructor(
    readonly folder: string,
    readonly log: vscode.LogOutputChannel,
  ) {}

  get options(): { cwd: string; env: NodeJS.ProcessEnv } {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(PYTHON)?PATH$/i.test(name),
    );
    const pipelines = chosenPath("pipelines");
    const env = {
      ...Object.fromEntries(inherited),
      PATH: pathFolders().join(path.delimiter),
      ...(pipelines && { SIMBA_MODELS: pipelines }),
    };
    return { cwd: this.folder, env };
  }

  /** A short question to a program that may be anything, or hang. */
  probe(program: Program, ...args: string[]): Promise<string[]> {
    return this.run(program, args, { signal: AbortSignal.timeout(PROBE_MILLISECONDS) });
  }

  /** The lines that the program printed. If it fails, the last of them is the error. */
  run(program: Program, args: string[], { signal, onLine }: RunOptions): Promise<string[]> {
    return new Promise((resolve, reject) => {
      const child = spawn(program.command, [...program.args, ...args], {
        ...this.options,
        signal,
        stdio: ["ignore", "pipe", "pipe"],
        windowsHide: true,
      });
      const lines: string[] = [];
      for (const input of [child.stdout, child.stderr]) {
        readline.createInterface({ input }).on("line", (line) => {
          if (line.trim()) {
            lines.push(line.trim());
            onLine?.(line);
          }
        });
      }
      child.on("error", reject);
      child.on("close", (status) => {
        if (status === 0) {
          resolve(lines);
        } else {
          // pip follows its errors with advice.
          const reason = lines.findLast((line) => /\berror\b/i.test(line)) ?? lines.at(-1);
          reject(new Error(reason ?? `it ended with status ${String(status)}`));
        }
      });
    });
  }
}
