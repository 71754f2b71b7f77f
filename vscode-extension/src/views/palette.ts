/** The numbers of the theme colours `simba.repeat1` and so on. */
export const COLORS = [1, 2, 3, 4, 5, 6];

/** Which colour each group of repeats has. Once given, it is kept, in every file. */
export class Palette {
  private readonly given = new Map<string, number>();

  known(id: string): number | undefined {
    return this.given.get(id);
  }

  /**
   * Gives a colour to those of a passage's groups that have none: the passage's own, or else
   * `inherited`, or else one that is rarest among its neighbours.
   */
  assign(ids: string[], neighbours: number[], inherited?: number): number {
    const color =
      ids.map((id) => this.given.get(id)).find(Boolean) ??
      inherited ??
      rarest(neighbours, ids[0] ?? "");
    for (const id of ids.filter((id) => !this.given.has(id))) {
      this.given.set(id, color);
    }
    return color;
  }
}

/** The id, which is a digest, settles ties, so that a group tends to keep its colour next time. */
function rarest(neighbours: number[], id: string): number {
  const uses = (color: number) => neighbours.filter((other) => other === color).length;
  const fewest = Math.min(...COLORS.map(uses));
  const candidates = COLORS.filter((color) => uses(color) === fewest);
  return candidates[parseInt(id.slice(0, 6), 16) % candidates.length] ?? 1;
}
