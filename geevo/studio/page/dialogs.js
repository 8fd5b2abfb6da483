// Questions that need an answer, and remarks that pass.
import { button, h, messageList } from "./dom.js";

const REMARK_MS = 7000;
const MAX_REMARKS = 3;

export const remarks = h("div", { class: "remarks", role: "status" });

/** @param {Message[]} messages */
export function tell(messages) {
  for (const remark of messageList(messages.slice(0, MAX_REMARKS))) {
    if ([...remarks.children].some((other) => other.textContent === remark.textContent)) continue;
    remarks.append(remark);
    remark.addEventListener("click", () => remark.remove());
    setTimeout(() => remark.remove(), REMARK_MS);
  }
}

/** @param {string} text */
export function say(text) {
  tell([{ severity: "note", file: null, line: 0, text }]);
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @param {string[]} answers the last is the one that Enter gives
 * @returns {Promise<string>} the answer, or "" after Escape
 */
export function question(title, content, answers) {
  const last = answers[answers.length - 1];
  const dialog = h("dialog", { "aria-label": title });
  const others = answers.slice(0, -1).map((answer) => button(answer, () => dialog.close(answer)));
  dialog.append(
    h(
      "form",
      { method: "dialog" },
      h("h2", {}, title),
      ...content,
      h("div", { class: "answers" }, ...others, h("button", { class: "primary", value: last }, last)),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {string} name
 * @param {string} verb
 */
export async function askName(title, hint, name, verb) {
  const input = h("input", { value: name, "aria-label": "Name", required: true, spellcheck: "false" });
  const answered = question(title, [h("p", { class: "hint" }, hint), input], ["Cancel", verb]);
  input.setSelectionRange(0, name.includes(".") ? name.lastIndexOf(".") : name.length);
  return (await answered) === verb ? input.value.trim() : "";
}
