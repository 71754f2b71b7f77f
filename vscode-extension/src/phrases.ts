export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function reasonFor(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Notifications make a link, even to a command, of "[text](address)". */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** Quick picks make an icon of "$(name)". */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}
