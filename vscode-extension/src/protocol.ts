// What the server sends. The summary's page uses this too, so it imports nothing.

export type Range = Record<"start" | "end", { line: number; character: number }>;

export interface Location {
  uri: string;
  range: Range;
}

export type Kind = "exact" | "reworded" | "contained" | "conflict";

/** `simba/status` */
export interface Status {
  files: number;
  conflicts: number;
  repeats: number;
  skipped: { uri: string; path: string; reason: string }[];
  notices: string[];
}

/** `simba/groups` with a URI. The version is null for a document that is not in the index. */
export interface DocumentGroups {
  version: number | null;
  groups: Mark[];
}

export interface Mark {
  id: string;
  passage: string;
  kind: Kind;
  template: boolean;
  range: Range;
}

/** `simba/groups` without one. */
export interface WorkspaceGroups {
  total: number;
  groups: Passage[];
}

export interface Passage {
  id: string;
  ids: string[];
  kind: Kind;
  template: boolean;
  detail: string;
  count: number;
  places: Place[];
}

export interface Place extends Location {
  label: string;
  text: string;
}

/** `simba/topics` */
export interface Topics {
  topics: { keyword: string; score: number; files: number; places: Place[] }[];
}

export interface SummaryOptions {
  words?: number;
  ratio?: number;
  sentences?: number;
  method?: string;
  focus?: string;
}

export interface Summary {
  title: string;
  markdown: string;
  method: string;
  words: number;
  files: number;
  sections: Section[];
  notices: string[];
  skipped: { path: string; reason: string }[];
}

export interface Section {
  title: string | null;
  keywords: string[];
  sentences: (Citation & { simplified: boolean; conflicts: Citation[] })[];
}

export interface Citation {
  text: string;
  label: string;
  location: Location;
}
