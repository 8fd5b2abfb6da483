// Keeps the runs and the knobs up with the edits, for every view that shows them.
import { Job } from "../api.js";
import { act, emit, on, store, studied, studyTexts } from "../store.js";

export const results = {
  /**
   * The latest that succeeded.
   * @type {Runs | null}
   */
  now: null,
  /**
   * Of the saved versions.
   * @type {Runs | null}
   */
  saved: null,
  /**
   * Of the latest, which may have failed.
   * @type {Message[]}
   */
  messages: [],
  isStale: false,
  isSlow: false,
  /** @type {Knobs | null} */
  knobs: null,
};

/**
 * The values of sliders that are still held.
 * @type {Map<string, number>}
 */
const previews = new Map();
let filter = "";

/** @param {string} goal */
export function isObjective(goal) {
  return /^\s*m(ax|in)imi[sz]e\b/i.test(goal);
}

/** What every job about the studied economies is told. */
export function runRequest() {
  const { measure, steps, play, seed, tolerance } = store.work.study;
  return {
    documents: studied().map(({ id }) => id),
    runs: store.runs,
    study: { measure, steps, play, seed, tolerance },
    expect: studyTexts("goal").filter((goal) => !isObjective(goal)),
  };
}

/** @type {Job<Runs>} */
const now = new Job(
  "see",
  (result) => {
    Object.assign(results, {
      now: result.ok ? result : results.now,
      messages: result.messages,
      isStale: !result.ok,
    });
    emit("runs");
  },
  (progress) => {
    if (results.isSlow === (progress !== undefined)) return;
    results.isSlow = progress !== undefined;
    emit("runs");
  },
);

/** @type {Job<Runs>} */
const saved = new Job("see_saved", (result) => {
  results.saved = result.ok ? result : null;
  emit("runs");
});

/** @type {Job<Knobs>} */
const knobs = new Job("knobs", (result) => {
  if (result.ok) results.knobs = result;
  emit("knobs");
});

/**
 * Whether it differs from its saved version.
 * @param {number} id
 */
export function isChanged(id) {
  return previews.size > 0 || store.work.documents.some((economy) => economy.id === id && economy.is_edited);
}

function refresh() {
  const economies = studied();
  const request = { ...runRequest(), filter: store.view === "see" ? filter : "" };
  const drafts = economies.map(({ draft_at }) => draft_at);
  if (!economies.length) {
    Object.assign(results, { now: null, saved: null, knobs: null, messages: [] });
    now.key = saved.key = knobs.key = "";
    emit("runs");
    emit("knobs");
    return;
  }
  knobs.want({ documents: request.documents }, drafts);
  if (["play", "welcome"].includes(store.view)) return;
  now.want({ ...request, sets: [...previews].map(([name, value]) => `${name}=${value}`) }, drafts);
  if (store.view === "see")
    saved.want(
      { ...request, saved: true },
      economies.map(({ saved_at }) => saved_at),
    );
}

/**
 * @param {string} name
 * @param {number} value
 */
export function preview(name, value) {
  previews.set(name, value);
  refresh();
}

/**
 * Makes them edits, which one undo takes back.
 * @param {[string, number | string][]} values
 */
export async function setKnobs(values) {
  const answer = await act("set", {
    documents: runRequest().documents,
    sets: values.map(([name, value]) => `${name}=${value}`),
  });
  for (const [name, value] of values) if (previews.get(name) === value) previews.delete(name);
  refresh();
  if (!answer.ok) emit("knobs");
  return answer.ok;
}

/** @param {string} name */
export function isPreviewed(name) {
  return previews.has(name);
}

/** @param {string} text that the charted amounts have in their names */
export function filterAmounts(text) {
  filter = text;
  refresh();
}

on(["workspace", "view"], refresh);
