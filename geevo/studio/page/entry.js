// A text field whose value counts once it is left, or Enter is pressed.
import { h } from "./dom.js";

/**
 * Use showValue to tell it its value. Escape goes back to that.
 * @param {import("./dom.js").Attributes} attributes
 * @param {(text: string) => unknown} commit
 * @param {() => unknown} [leave] after Enter or Escape
 */
export function entry(attributes, commit, leave = () => {}) {
  const input = h("input", { spellcheck: "false", autocomplete: "off", "data-shown": "", ...attributes });
  const finish = () => {
    if (input.value === input.dataset.shown) return;
    input.dataset.shown = input.value;
    commit(input.value.trim());
  };
  input.addEventListener("blur", finish);
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") input.value = input.dataset.shown || "";
    if (key !== "Escape" && key !== "Enter") return;
    finish();
    leave();
  });
  return input;
}
