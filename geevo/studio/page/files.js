// Saving and closing, and what to do when a file has changed in two places.
import { Job } from "./api.js";
import { askName, question, say, tell } from "./dialogs.js";
import { h } from "./dom.js";
import { runRequest } from "./see/runs.js";
import { act, active, ask, on, store, studied } from "./store.js";
import { baseName } from "./words.js";

const MAX_DIFFERING_LINES = 8;

/** @type {(() => unknown)[]} */
const flushers = [];

/**
 * For an editor that waits a moment before it sends what was typed.
 * @param {() => unknown} flush
 */
export function beforeLeaving(flush) {
  flushers.push(flush);
}

export function flushTyping() {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) {
    field.blur();
    field.focus();
  }
  for (const flush of flushers) flush();
}

/**
 * @param {Economy[]} economies
 * @returns {Promise<boolean>}
 */
export async function save(economies) {
  flushTyping();
  for (const { id } of economies) if (!(await act("save", { document: id })).ok) return false;
  return true;
}

export async function saveAs() {
  const economy = active();
  const hint =
    "It goes into the same folder. A name that ends in .dot gives DOT, and .graphml gives GraphML.";
  const name = economy && (await askName("Save as", hint, baseName(economy.path), "Save"));
  if (economy && name) await act("save", { document: economy.id, name });
}

/** @param {Economy} economy */
export async function close(economy) {
  if (economy.is_unsaved && economy.is_edited) {
    const content = h("p", {}, "It has changes that are not saved.");
    const answer = await question(
      `Close ${baseName(economy.path)}?`,
      [content],
      ["Cancel", "Discard", "Save"],
    );
    if (answer !== "Discard" && !(answer === "Save" && (await save([economy])))) return;
  }
  await act("close", { document: economy.id });
}

/** @type {Job<Answer & {page?: string}>} */
const report = new Job("report", (result) => {
  tell(result.messages.filter(({ severity }) => severity === "error"));
  if (!result.page) return;
  const href = URL.createObjectURL(new Blob([result.page], { type: "text/html" }));
  const name = studied()
    .map(({ path }) => baseName(path).split(".")[0])
    .join("-");
  h("a", { href, download: `${name}-report.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  say("The report is among your downloads.");
});

export function exportReport() {
  say("Making the report…");
  report.ask(runRequest());
}

/**
 * The lines of `text` that `other` lacks.
 * @param {string} title
 * @param {string} text
 * @param {string} other
 */
function ownLines(title, text, other) {
  const others = new Set(other.split("\n"));
  const own = text
    .split("\n")
    .filter((line) => !others.has(line))
    .map((line) => line.trim());
  const more =
    own.length > MAX_DIFFERING_LINES ? `\n… and ${own.length - MAX_DIFFERING_LINES} more lines` : "";
  return h(
    "div",
    {},
    h("h3", {}, title),
    h("pre", {}, own.slice(0, MAX_DIFFERING_LINES).join("\n") + more || "nothing"),
  );
}

/** @param {Economy} economy */
async function settle(economy) {
  const [file] = economy.conflicts;
  /** @type {TextAnswer} */
  const mine = await ask("text", () => ({ document: economy.id, file }));
  /** @type {TextAnswer} */
  const theirs = await ask("text", () => ({ document: economy.id, file, theirs: true }));
  const answer = await question(
    `${economy.conflicts.join(" and ")} changed outside the studio`,
    [
      h(
        "p",
        {},
        "You have changed it here too. Whichever you choose, nothing is written until you save, " +
          "and Undo brings your version back.",
      ),
      mine.ok &&
        theirs.ok &&
        h(
          "div",
          { class: "differences" },
          ownLines("Only here", mine.text, theirs.text),
          ownLines("Only in the file", theirs.text, mine.text),
        ),
    ],
    ["Take the file's", "Keep mine"],
  );
  if (answer) await act("settle", { document: economy.id, keeps_mine: answer === "Keep mine" });
}

let isAsking = false;

async function askAboutConflicts() {
  const economy = store.work.documents.find(({ conflicts }) => conflicts.length);
  if (!economy || isAsking) return;
  isAsking = true;
  await settle(economy);
  isAsking = false;
  askAboutConflicts();
}

on(["workspace"], askAboutConflicts);
window.addEventListener("pagehide", flushTyping);
window.addEventListener("beforeunload", flushTyping);
