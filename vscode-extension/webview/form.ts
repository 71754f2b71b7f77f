// The controls for length, method and focus.
import type { SummaryOptions } from "../src/protocol";
import { byId } from "./page";

const USUAL_AMOUNTS = { words: 200, sentences: 10, ratio: 10 };
type Unit = keyof typeof USUAL_AMOUNTS;

const form = byId("options", HTMLFormElement);
const amount = byId("amount", HTMLInputElement);
const unit = byId("unit", HTMLSelectElement);
const method = byId("method", HTMLSelectElement);
const focus = byId("focus", HTMLInputElement);

export function onSubmit(run: (options: SummaryOptions) => void): void {
  unit.addEventListener("change", () => {
    amount.value = unit.value && String(USUAL_AMOUNTS[unit.value as Unit]);
  });
  form.addEventListener("change", enableWhatApplies);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run({
      ...(unit.value && { [unit.value]: amount.valueAsNumber / scale() }),
      method: method.value || undefined,
      // Left out, the focus in the settings applies; other methods than auto take none.
      focus: focus.disabled ? "" : focus.value.trim() || undefined,
    });
  });
}

export function showOptions(options: SummaryOptions): void {
  const given = (Object.keys(USUAL_AMOUNTS) as Unit[]).find((name) => options[name]);
  unit.value = given ?? "";
  amount.value = given ? String(Number(((options[given] ?? 0) * scale()).toFixed(6))) : "";
  focus.value = options.focus ?? "";
  showMethod(options.method ?? "");
}

export function showMethod(name: string): void {
  method.value = name;
  enableWhatApplies();
}

function scale(): number {
  return unit.value === "ratio" ? 100 : 1;
}

function enableWhatApplies(): void {
  const isShare = unit.value === "ratio";
  amount.hidden = amount.disabled = !unit.value;
  [amount.min, amount.max, amount.step] = isShare ? ["0.001", "100", "any"] : ["1", "", "1"];
  focus.disabled = !["auto", ""].includes(method.value);
}
