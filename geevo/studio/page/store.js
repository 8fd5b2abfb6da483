// The page's copy of the workspace, what the designer is looking at, and the calls that change them.
import { call } from "./api.js";
import { tell } from "./dialogs.js";

const LOOK_MS = 600;

/** @typedef {"workspace" | "view" | "selection" | "findings" | "knobs" | "runs"} Topic */

const remembered = JSON.parse(sessionStorage.getItem("looking") || "{}");

export const store = {
  /** @type {Workspace} */
  work: { version: -1, can_undo: false, can_redo: false, keeps_edits: true, study: {}, documents: [] },
  /** @type {Pick<Welcome, "folder" | "files" | "data" | "functions">} */
  welcome: { folder: "", files: [], data: [], functions: [] },
  /** @type {string} */
  view: remembered.view || "draw",
  /** @type {number} */
  activeId: remembered.activeId || 0,
  /**
   * The economies that are left out of See and Balance.
   * @type {number[]}
   */
  setAside: remembered.setAside || [],
  /** @type {number} */
  runs: remembered.runs || 1000,
};

/** @type {Map<Topic, (() => void)[]>} */
const listeners = new Map();

/**
 * @param {Topic[]} topics
 * @param {() => void} listener
 */
export function on(topics, listener) {
  for (const topic of topics) listeners.set(topic, [...(listeners.get(topic) || []), listener]);
}

/** @param {Topic} topic */
export function emit(topic) {
  for (const listener of listeners.get(topic) || []) listener();
}

/** @param {Partial<typeof store>} changes */
export function look(changes) {
  const { view, activeId, setAside, runs } = Object.assign(store, changes);
  sessionStorage.setItem("looking", JSON.stringify({ view, activeId, setAside, runs }));
  emit("view");
}

/** @returns {Economy | undefined} */
export function active() {
  const all = store.work.documents;
  return all.find(({ id }) => id === store.activeId) || all[0];
}

/** The economies that run side by side. An empty one has nothing to add. */
export function studied() {
  return store.work.documents.filter(
    ({ id, graph }) => !store.setAside.includes(id) && (!graph || graph.nodes.length),
  );
}

/**
 * Each economy keeps its colour while it is open.
 * @param {number} id
 */
export function colourOf(id) {
  return `colour-${
    Math.max(
      0,
      store.work.documents.findIndex((economy) => economy.id === id),
    ) % 6
  }`;
}

/**
 * The server leaves out the graphs that the page has.
 * @param {Workspace} next
 */
function adopt(next) {
  for (const economy of next.documents) {
    const old = store.work.documents.find(({ id }) => id === economy.id);
    if (old && old.draft_at === economy.draft_at) economy.graph = old.graph;
    economy.lastGraph = economy.graph || (old && old.lastGraph);
  }
  store.work = next;
  emit("workspace");
}

/** @type {Promise<unknown>} */
let lastCall = Promise.resolve();

/**
 * Calls go one after another, and their fields are made only when their turn has come.
 * @template {WorkAnswer} Result
 * @param {string} name
 * @param {() => Fields} [fields]
 * @returns {Promise<Result>}
 */
export function ask(name, fields = () => ({})) {
  const answered = lastCall.then(async () => {
    const known = store.work.documents.map((economy) => economy.draft_at);
    /** @type {Result} */
    const answer = await call(name, { version: store.work.version, known, ...fields() });
    if (answer.state) adopt(answer.state);
    return answer;
  });
  lastCall = answered.catch(() => {});
  return answered;
}

/**
 * The same, and shows what the server has to say.
 * @param {string} name
 * @param {Fields} [fields]
 */
export async function act(name, fields = {}) {
  const answer = await ask(name, () => fields);
  tell(answer.messages);
  if (answer.document) look({ activeId: answer.document });
  return answer;
}

/** @param {number} id */
export function draftAt(id) {
  const economy = store.work.documents.find((own) => own.id === id);
  return economy ? economy.draft_at : 0;
}

/**
 * Of the active economy.
 * @param {string} name
 * @param {Fields} fields
 */
export async function edit(name, fields) {
  const { id } = active() || { id: 0 };
  const answer = await ask(name, () => ({ document: id, draft_at: draftAt(id), ...fields }));
  tell(answer.messages);
  return answer;
}

/** @param {string} option */
export function studyTexts(option) {
  return store.work.study[option] || [];
}

/** @param {string} option */
export function studyText(option) {
  return studyTexts(option).slice(-1)[0] || "";
}

/** @param {(study: Study) => Study} change gives the options that are to differ */
export async function changeStudy(change) {
  const answer = await ask("study", () => ({ study: { ...store.work.study, ...change(store.work.study) } }));
  tell(answer.messages);
}

/**
 * @param {string} option
 * @param {string} text empty for none
 */
export function setOption(option, text) {
  return changeStudy(() => ({ [option]: text.trim() ? [text.trim()] : [] }));
}

export async function refreshWelcome() {
  /** @type {Welcome} */
  const answer = await ask("welcome");
  if (answer.ok) store.welcome = answer;
}

/** Changes from outside, and from other tabs, come in this way. */
export async function keepLooking() {
  await ask("look");
  setTimeout(keepLooking, LOOK_MS);
}
