/** The numbers of the theme colours `simba.repeat1` and so on. */
export const COLORS = [1, 2, 3, 4, 5, 6];

/** Which colour each group of repeats has. Once given, it is kept, in every file. */
export class Palette {
  private readonly given = new Map<string, number>();

  known(id: string): number | undefined {
    return this.given.get(id);
  }

  /** The groups of a passage that have no colour get its own, or one that is rare nearby. */
  assign(ids: string[], neighbours: number[]): number {
    const color =
      ids.map((id) => this.given.get(id)).find(Boolean) ?? rarest(neighbours, ids[0] ?? "");
    for (const id of ids.filter((id) => !this.given.has(id))) {
      this.given.set(id, color);
    }
    return color;
  }

  inherit(id: string, formerId: string): void {
    const color = this.given.get(formerId);
    if (color) {
      this.given.set(id, color);
    }
  }
}

/** The id, which is a digest, settles ties, so that a group tends to keep its colour next time. */
function rarest(neighbours: number[], id: string): number {
  const uses = (color: number) => neighbours.filter((other) => other === color).length;
  const fewest = Math.min(...COLORS.map(uses));
  const candidates = COLORS.filter((color) => uses(color) === fewest);
  return candidates[parseInt(id.slice(0, 6), 16) % candidates.length] ?? 1;
}
