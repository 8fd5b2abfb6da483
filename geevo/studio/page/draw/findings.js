// What `check` and `exploits` find in the active economy, kept up with its edits.
import { Job } from "../api.js";
import { active, emit, on, store } from "../store.js";

export const findings = {
  /**
   * That they are about; missing if the text cannot be read.
   * @type {Graph | undefined}
   */
  graph: undefined,
  /** @type {Problem[]} */
  problems: [],
  /** @type {string[]} */
  loops: [],
  /**
   * Not `ok` until they have been looked for.
   * @type {Exploits}
   */
  exploits: { ok: false, messages: [] },
};

/** @param {Fields} asked */
function isCurrent(asked) {
  const economy = active();
  return economy && asked.draft_at === economy.draft_at ? economy : null;
}

/** @type {Job<Exploits>} */
const exploits = new Job("exploits", (result, asked) => {
  if (!isCurrent(asked)) return;
  findings.exploits = result;
  emit("findings");
});

/** @type {Job<Findings>} */
const check = new Job("findings", (result, asked) => {
  const economy = isCurrent(asked);
  if (!economy) return;
  const isEmpty = Boolean(economy.graph && !economy.graph.nodes.length);
  const problems = isEmpty ? [] : result.problems || result.messages;
  Object.assign(findings, {
    graph: economy.graph,
    problems,
    loops: result.loops || [],
    exploits: { ok: false, messages: [] },
  });
  emit("findings");
  if (!isEmpty && problems.every(({ severity }) => severity !== "error")) exploits.ask(asked);
});

on(["workspace", "view"], () => {
  const economy = active();
  if (economy && store.view === "draw") check.want({ documents: [economy.id], draft_at: economy.draft_at });
});
