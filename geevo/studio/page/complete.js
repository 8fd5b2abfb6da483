// Completing names in a field, as they are typed.
import { h, put } from "./dom.js";

const MAX_OFFERED = 8;

/** @typedef {{text: string, about: string}} Completion */

/**
 * The start of the name that ends at the caret.
 * @param {HTMLInputElement} input
 */
function typedName(input) {
  const before = input.value.slice(0, input.selectionStart || 0);
  const isQuoted = before.split('"').length % 2 === 0;
  const match = (isQuoted ? /([\p{L}\d_]+\.)?"[^"]*$/u : /(?<![\p{L}\d_.])[\p{L}_][\p{L}\d_.]*$/u).exec(
    before,
  );
  return match ? match[0] : "";
}

/**
 * Those that start so come first.
 * @param {Completion[]} all
 * @param {string} typed
 */
function matching(all, typed) {
  const bare = (/** @type {string} */ text) => text.toLowerCase().replace(/"/g, "");
  const found = all.filter(({ text }) => typed && text !== typed && bare(text).includes(bare(typed)));
  const starts = (/** @type {Completion} */ { text }) => Number(bare(text).startsWith(bare(typed)));
  return found.sort((a, b) => starts(b) - starts(a)).slice(0, MAX_OFFERED);
}

/**
 * Tab takes the first offer; Enter only one that the arrows have chosen.
 * @param {HTMLInputElement} input
 * @param {() => Completion[]} names
 * @returns {HTMLElement} around the input
 */
export function withCompletion(input, names) {
  const list = h("ul", { class: "completions", role: "listbox", hidden: true });
  /** @type {Completion[]} */
  let offered = [];
  let chosen = -1;

  const show = (/** @type {Completion[]} */ next, place = -1) => {
    [offered, chosen] = [next, place];
    list.hidden = !offered.length;
    input.setAttribute("aria-expanded", `${!list.hidden}`);
    put(
      list,
      ...offered.map((own, index) =>
        h(
          "li",
          {
            role: "option",
            "aria-selected": `${index === chosen}`,
            onmousedown: (/** @type {Event} */ event) => (event.preventDefault(), take(own)),
          },
          own.text,
          h("span", { class: "hint" }, own.about),
        ),
      ),
    );
  };
  const take = (/** @type {Completion} */ { text }) => {
    const end = input.selectionStart || 0;
    input.setRangeText(text, end - typedName(input).length, end, "end");
    show([]);
  };

  input.setAttribute("role", "combobox");
  input.addEventListener("input", () => show(matching(names(), typedName(input))));
  input.addEventListener("blur", () => show([]));
  input.addEventListener(
    "keydown",
    (event) => {
      const direction = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
      if (!offered.length) return;
      if (direction !== undefined) show(offered, chosen < 0 ? 0 : (chosen + direction) % offered.length);
      else if (event.key === "Tab" || (event.key === "Enter" && chosen >= 0))
        take(offered[Math.max(0, chosen)]);
      else if (event.key === "Escape") show([]);
      else return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
  return h("div", { class: "completing" }, input, list);
}
