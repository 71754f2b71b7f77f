// What the summary panel and its page say to each other.
import type { Summary, SummaryOptions } from "../protocol";

export type ToPage =
  | { type: "reset"; options: SummaryOptions }
  | { type: "working"; stage: string }
  | { type: "ended"; problem: string }
  | { type: "summary"; summary: Summary };

export type FromPage =
  | { type: "ready" | "cancel" | "copy" | "save" | "installPipelines" }
  | { type: "run"; options: SummaryOptions }
  /** The index is into `citations`, so that the page never names a file to open. */
  | { type: "reveal"; index: number };

export function citations(summary: Summary) {
  return summary.sections.flatMap(({ sentences }) =>
    sentences.flatMap((sentence) => [sentence, ...sentence.conflicts]),
  );
}
