// The summary beside the editor. There is one panel, and each new summary takes it over.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { ExecuteCommandRequest, WorkDoneProgress } from "vscode-languageclient/node";
import { reveal, SUMMARY_VIEW } from "../navigation";
import { complain, run } from "../notifications";
import { reasonFor } from "../phrases";
import type { Location, Summary, SummaryOptions } from "../protocol";
import type { Server } from "../server/server";
import { copyMarkdown, saveMarkdown } from "./exporting";
import { follow } from "./following";
import { citations, type FromPage, type ToPage } from "./messages";

/** What is summarized: a command of the server, and the folder, document or range that it gets. */
export interface Subject extends Partial<Location> {
  command: string;
}

export class SummaryPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private subject?: Subject;
  private options: SummaryOptions = {};
  private summary?: Summary;
  private running?: vscode.CancellationTokenSource;
  private lastNews?: ToPage;
  private readonly following = vscode.workspace.onDidChangeTextDocument((event) => {
    const cited = this.summary ? citations(this.summary).map(({ location }) => location) : [];
    follow([...cited, this.subject ?? {}], event);
  });

  constructor(
    private readonly server: Server,
    private readonly extension: vscode.Uri,
  ) {}

  async open(subject: Subject, options: SummaryOptions): Promise<void> {
    if (await this.server.connected()) {
      this.subject = subject;
      this.summary = undefined;
      // The focus stays in the text, so that files opened next do not cover the summary.
      (this.panel ??= this.create()).reveal(undefined, true);
      this.post({ type: "reset", options });
      await this.run(options);
    }
  }

  dispose(): void {
    this.panel?.dispose();
    this.following.dispose();
  }

  private create(): vscode.WebviewPanel {
    const file = (path: string) => vscode.Uri.joinPath(this.extension, path);
    const panel = vscode.window.createWebviewPanel(
      SUMMARY_VIEW,
      "Summary",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      {
        enableScripts: true,
        enableFindWidget: true,
        retainContextWhenHidden: true,
        localResourceRoots: [file("media"), file("dist")],
      },
    );
    const { webview } = panel;
    panel.iconPath = file("media/icon.png");
    webview.html = readFileSync(file("media/summary.html").fsPath, "utf8")
      .replaceAll("{{source}}", () => webview.cspSource)
      .replaceAll("{{extension}}", () => webview.asWebviewUri(this.extension).toString());
    webview.onDidReceiveMessage((message: FromPage) =>
      this.receive(message).catch((error: unknown) => complain(reasonFor(error))),
    );
    panel.onDidDispose(() => {
      this.panel = this.subject = this.summary = undefined;
      this.running?.cancel();
    });
    return panel;
  }

  private async receive(message: FromPage): Promise<void> {
    const { summary } = this;
    if (message.type === "ready") {
      // The page has just loaded, and has missed whatever was sent before.
      this.post({ type: "reset", options: this.options });
      for (const news of new Set([
        summary && ({ type: "summary", summary } as const),
        this.lastNews,
      ])) {
        if (news) {
          this.post(news);
        }
      }
    } else if (message.type === "run") {
      await this.run(message.options);
    } else if (message.type === "cancel") {
      this.running?.cancel();
      this.announce({ type: "ended", problem: "Cancelled." });
    } else if (message.type === "installPipelines") {
      await run("simba.installPipelines");
    } else if (message.type === "reveal") {
      const cited = summary && citations(summary)[message.index];
      if (cited) {
        await reveal(cited.location);
      }
    } else if (summary) {
      await (message.type === "copy" ? copyMarkdown : saveMarkdown)(summary.markdown);
    }
  }

  private async run(options: SummaryOptions): Promise<void> {
    this.running?.cancel();
    const { token } = (this.running = new vscode.CancellationTokenSource());
    const announce = (news: ToPage) => {
      if (!token.isCancellationRequested) {
        this.announce(news);
      }
    };
    this.options = options;
    announce({ type: "working", stage: this.server.status ? "Summarizing" : "Reading documents" });
    try {
      const summary = await this.request(options, token, (stage) =>
        announce({ type: "working", stage }),
      );
      summary.skipped.forEach((file) => (file.path = vscode.workspace.asRelativePath(file.path)));
      announce({ type: "summary", summary });
    } catch (error) {
      announce({ type: "ended", problem: `No summary: ${reasonFor(error)}` });
    }
  }

  private async request(
    options: SummaryOptions,
    token: vscode.CancellationToken,
    report: (stage: string) => void,
  ) {
    const client = await this.server.connected();
    if (!client || !this.subject) {
      throw new Error("the server is not running");
    }
    const { command, ...where } = this.subject;
    const workDoneToken = randomUUID();
    const progress = client.onProgress(WorkDoneProgress.type, workDoneToken, ({ message }) => {
      if (message) {
        report(message);
      }
    });
    try {
      const params = { command, arguments: [{ ...options, ...where, show: false }], workDoneToken };
      return (await client.sendRequest(ExecuteCommandRequest.type, params, token)) as Summary;
    } finally {
      progress.dispose();
    }
  }

  private announce(news: ToPage): void {
    this.lastNews = news;
    if (news.type === "summary" && this.panel) {
      this.summary = news.summary;
      this.panel.title = news.summary.title;
    }
    this.post(news);
  }

  private post(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}
