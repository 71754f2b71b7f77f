// Builds the .vsix, with the server's wheel inside: npm run build [FILE]
// PYTHON names the Python whose pip builds the wheel.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const vsix = process.argv[2] ?? "simba-ls.vsix";
fs.rmSync("dist", { recursive: true, force: true });

const shared = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };
await build({ ...shared, entryPoints: ["webview/main.ts"], outfile: "dist/summary.js" });
const { metafile } = await build({
  ...shared,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

const bundled = Object.keys(metafile.inputs).flatMap(
  (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
);
const licences = ["..", ...new Set(bundled)].map((folder) => {
  const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const title = path.basename(folder === ".." ? "simba-ls" : folder);
  return `${title}\n\n${fs.readFileSync(path.join(folder, file), "utf8")}`;
});
fs.writeFileSync("dist/LICENSES.txt", licences.join("\n\n"));

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
const pip = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ".."];
execFileSync(python, pip, { stdio: "inherit" });

await createVSIX({
  packagePath: vsix,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
