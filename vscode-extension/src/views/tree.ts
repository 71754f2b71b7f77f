// What the two side views share: rows that open a place, and loading only while they are seen.
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Place } from "../protocol";
import type { Server, State } from "../server/server";

export type Row = Partial<vscode.TreeItem> & { children?: Row[] };

export interface Listing {
  rows: Row[];
  message?: string;
}

const LEAST_PAUSE_MILLISECONDS = 500;
// A large workspace takes the server a while to list, and typing must not wait for that.
const PAUSE_PER_LOAD = 10;
const LONGEST_PAUSE_MILLISECONDS = 10_000;
const WAITING: Partial<Record<State, string>> = {
  starting: "Starting…",
  installing: "Setting up…",
  indexing: "Reading documents…",
};

export function opening(place: Place | undefined): vscode.Command | undefined {
  return place && { title: "Open", command: "simba.reveal", arguments: [place] };
}

export function placeRows(places: Place[]): Row[] {
  return places.map((place) => ({
    label: place.label,
    description: place.text,
    tooltip: `${place.label}\n${place.text}`,
    command: opening(place),
  }));
}

export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private rows: Row[] = [];
  private isStale = true;
  private isLoading = false;
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    id: string,
    private readonly server: Server,
    private readonly load: () => Promise<Listing | undefined>,
    events: vscode.Event<void>[],
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
    const invalidate = () => {
      this.isStale = true;
      void this.catchUp();
    };
    this.subscriptions = [
      this.view.onDidChangeVisibility(() => this.catchUp()),
      ...events.map((on) => on(invalidate)),
    ];
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  getChildren(row?: Row): Row[] {
    return row ? (row.children ?? []) : this.rows;
  }

  dispose(): void {
    vscode.Disposable.from(this.view, ...this.subscriptions).dispose();
  }

  private async catchUp(): Promise<void> {
    if (this.isLoading) {
      return;
    }
    this.isLoading = true;
    while (this.isStale && this.view.visible) {
      this.isStale = false;
      const started = Date.now();
      this.show((await this.load()) ?? { rows: [], message: WAITING[this.server.state] });
      const pause = Math.max(LEAST_PAUSE_MILLISECONDS, (Date.now() - started) * PAUSE_PER_LOAD);
      await sleep(Math.min(pause, LONGEST_PAUSE_MILLISECONDS));
    }
    this.isLoading = false;
  }

  private show({ rows, message }: Listing): void {
    this.view.message = message;
    if (JSON.stringify(rows) !== JSON.stringify(this.rows)) {
      this.rows = rows;
      this.changed.fire(undefined);
    }
  }
}
