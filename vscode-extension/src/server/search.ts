// Looking for the server, and for a Python to install it with. Every step is logged.
import * as path from "node:path";
import * as vscode from "vscode";
import { reasonFor } from "../phrases";
import type { Environment } from "./environment";
import { chosenPath, type Program, programsOnPath, pythonModule, type Runner } from "./programs";

export const OLDEST_PYTHON = 11;
const PYTHON_NAME = /^(py|python(3(\.\d+)?)?)$/i;
const DESCRIBE_PYTHON =
  "import sys, pkgutil; " +
  "print('python', sys.version_info[0], sys.version_info[1], " +
  "'ensurepip' in [module[1] for module in pkgutil.iter_modules()])";

/** Throws if the setting names something that does not work: the user meant that one. */
export async function findServer(runner: Runner, own: Environment): Promise<Program | undefined> {
  const { log } = runner;
  const chosen = chosenPath("path");
  log.info(
    `1. The setting simba.server.path: ${chosen ?? (vscode.workspace.isTrusted ? "not set" : "ignored, as the workspace is not trusted")}`,
  );
  if (chosen) {
    const isPython = /^py/i.test(path.basename(chosen));
    const program = isPython ? pythonModule(chosen, "simba_ls") : { command: chosen, args: [] };
    const fault = await faultOf(program, runner);
    if (fault) {
      throw new Error(`simba.server.path is ${chosen}, which does not work: ${fault}`);
    }
    return program;
  }

  const isBuilt = await own.isUsable();
  log.info(`2. The extension's own environment: ${isBuilt ? own.folder : "not set up"}`);
  if (isBuilt && !(await faultOf(own.server, runner))) {
    return own.server;
  }

  const commands = await programsOnPath(/^simba$/i);
  log.info(`3. simba on the PATH: ${commands.join(", ") || "not found"}`);
  for (const command of commands) {
    if (!(await faultOf({ command, args: [] }, runner))) {
      return { command, args: [] };
    }
  }
  return undefined;
}

async function faultOf(program: Program, runner: Runner): Promise<string | undefined> {
  try {
    const version = (await runner.probe(program, "--version")).find((line) =>
      /^simba \d/.test(line),
    );
    if (!version) {
      throw new Error("it is not simba-ls");
    }
    runner.log.info(`Using ${program.command} (${version})`);
    return undefined;
  } catch (error) {
    runner.log.warn(`Cannot use ${program.command}: ${reasonFor(error)}`);
    return reasonFor(error);
  }
}

/** A Python that can build the environment, or else what the user should do. */
export async function findPython(runner: Runner): Promise<{ python: string } | { advice: string }> {
  const chosen = chosenPath("python");
  const commands = chosen ? [chosen] : await programsOnPath(PYTHON_NAME);
  const described = await Promise.all(commands.map((command) => describe(command, runner)));
  // The oldest first: spaCy has no wheels for a new Python until months after its release.
  const recent = described
    .filter(({ minor }) => minor >= OLDEST_PYTHON)
    .sort((a, b) => a.minor - b.minor);
  const suitable = recent.find(({ hasPip }) => hasPip);
  if (suitable) {
    return { python: suitable.command };
  }
  if (recent[0]) {
    return {
      advice: `${recent[0].command} cannot make environments. Install the package python3-venv, then try again.`,
    };
  }
  return {
    advice: chosen
      ? `${chosen} is not that. Correct the setting simba.server.python.`
      : "none is on the PATH. Install it and restart the editor, or name it in the setting simba.server.python.",
  };
}

async function describe(command: string, runner: Runner) {
  const lines = await runner
    .probe({ command, args: ["-I", "-c"] }, DESCRIBE_PYTHON)
    .catch(() => []);
  const [, minor, hasPip] = /^python 3 (\d+) (\w+)$/m.exec(lines.join("\n")) ?? [];
  runner.log.info(`${command}: ${minor ? `Python 3.${minor}` : "not a working Python 3"}`);
  return { command, minor: Number(minor ?? 0), hasPip: hasPip === "True" };
}
