// The view Balance: the goals, what may change, and the search with its answer.
import { Job } from "../api.js";
import { askName, say } from "../dialogs.js";
import { button, h, labelled, messageList, put } from "../dom.js";
import { flushTyping, save } from "../files.js";
import { setKnobs } from "../see/runs.js";
import { optionField, settingsBar } from "../see/settings.js";
import { act, ask, on, store, studied, studyTexts } from "../store.js";
import { figure } from "../words.js";
import * as goals from "./goals.js";
import { review } from "./review.js";
import * as varied from "./varied.js";

const OPTIONS = [
  ["tolerance", "Counts as the same within", "5%"],
  ["max-changes", "Most changes", "any"],
  ["round", "Most digits in a new number", "any"],
  ["effort", "Effort, times the usual", "1"],
  ["time-limit", "Or seconds to take", "none"],
];

const bar = h("progress");
const detail = h("p", { class: "hint" });
const progress = h(
  "div",
  { class: "progress", hidden: true },
  bar,
  button("Stop", () => job.cancel(), { title: "Stop, and see the best so far" }),
  detail,
);
const outdated = h(
  "p",
  { class: "message warning", hidden: true },
  "The economies or the goals have changed since this was found.",
);
const outcome = h("div", { class: "outcome", "aria-live": "polite" });
const start = button("Balance", balance, { class: "primary large", id: "balance" });
let studyPath = "study.txt";
/** What the answer on show was asked for. */
let asked = "";

function question() {
  return JSON.stringify([studied().map(({ draft_at }) => draft_at), store.work.study]);
}

function drop() {
  asked = "";
  sessionStorage.removeItem("balancing");
  put(outcome);
  show();
}

/** @param {Change[]} changes */
async function take(changes) {
  if (!(await setKnobs(changes.map(({ economy, name, after }) => [`${economy}.${name}`, after])))) return;
  drop();
  put(
    outcome,
    h(
      "p",
      { class: "message note" },
      "Taken, but not saved yet. See shows the changes beside the saved version; Undo takes them back.",
    ),
  );
}

/** @type {Job<Balanced>} */
const job = new Job(
  "balance",
  ({ answer, messages }) => {
    const problems = messageList(messages.filter(({ severity }) => severity !== "note"));
    put(outcome, ...(answer ? review(answer, studied().length > 1, take, drop) : []), ...problems);
  },
  (now) => {
    progress.hidden = now === undefined;
    // So that the search, or its answer, is taken up again after a reload.
    sessionStorage.setItem("balancing", JSON.stringify({ ticket: job.ticket, asked }));
    if (now && now.total) Object.assign(bar, { max: now.total, value: now.done });
    else bar.removeAttribute("value");
    put(
      detail,
      now ? [`${figure(now.done)} ${now.unit}`, now.detail].filter(Boolean).join(": ") : "Starting…",
    );
    show();
  },
);

async function balance() {
  flushTyping();
  await ask("look");
  asked = question();
  put(outcome);
  job.ask({ documents: studied().map(({ id }) => id), study: store.work.study });
  show();
}

async function saveStudy() {
  const hint = "The economies are saved with it. Run it with: geevo balance --options FILE -o balanced/";
  const path = await askName("Save the study", hint, studyPath, "Save");
  if (!path || !(await save(studied()))) return;
  if (!(await act("save_study", { path, documents: studied().map(({ id }) => id) })).ok) return;
  studyPath = path;
  say(`Saved ${path}.`);
}

const saveButton = button("Save study", saveStudy, {
  title: "Save goals and options as a file that the command line runs",
});

export const element = h(
  "section",
  { class: "balance" },
  h(
    "div",
    { class: "middle" },
    settingsBar(h("span", { class: "spacer" }), saveButton),
    h(
      "div",
      { class: "columns" },
      goals.element,
      varied.element,
      h(
        "div",
        { class: "column" },
        h("h2", {}, h("span", { class: "number" }, "3"), "Search and review"),
        h(
          "details",
          { class: "options" },
          h("summary", {}, "Options"),
          ...OPTIONS.map(([option, title, usual]) => labelled(title, optionField(option, usual))),
        ),
        start,
        progress,
        outdated,
        outcome,
      ),
    ),
  ),
);

export function show() {
  const isReady = studyTexts("goal").length > 0 && studied().length > 0;
  start.disabled = !isReady || job.isRunning;
  start.title = isReady ? "" : "Add a goal first";
  saveButton.disabled = !isReady;
  outdated.hidden = !asked || job.isRunning || asked === question();
}

const kept = JSON.parse(sessionStorage.getItem("balancing") || "{}");
if (kept.ticket) {
  asked = kept.asked;
  job.ask({ ticket: kept.ticket });
}
on(["workspace", "view"], show);
