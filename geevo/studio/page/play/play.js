// The view Play: one run, animated or step by step, with the designer's picks.
import { button, h, icon, iconButton, labelled, messageList, offer, put, takesText } from "../dom.js";
import { optionField } from "../see/settings.js";
import { active, on, store, studyText } from "../store.js";
import { figure } from "../words.js";
import * as choosing from "./offer.js";
import { Session } from "./session.js";
import { sendTokens, showAmounts, stage } from "./stage.js";

const STEPS_TOLD = 30;

const session = new Session(render);
let isRunning = false;
let [timer, started] = [0, ""];

const speed = offer(
  h("select", { name: "speed" }),
  [
    ["1200", "Slow"],
    ["600", "Normal"],
    ["200", "Fast"],
    ["25", "Very fast"],
  ],
  "600",
);
/** @type {HTMLSelectElement} */
const player = h("select", {
  name: "player",
  onchange: () => changeSetup({ player: player.value }, session.shown),
});
const playerField = labelled("Who picks", player);
const run = h("button", {
  type: "button",
  class: "primary",
  id: "run",
  onclick: () => setRunning(!isRunning),
});
const back = iconButton("back", "One step back", stepBack);
const forward = iconButton("step", "One step", () => (setRunning(false), step()));
const counter = h("strong", { class: "counter" });
const messages = h("div");
const amounts = h("table", { class: "holdings" });
const story = h("div", { class: "story" });

export const element = h(
  "section",
  { class: "play" },
  h(
    "div",
    { class: "middle" },
    h(
      "div",
      { class: "bar" },
      iconButton("restart", "From the start", () => (setRunning(false), session.rewind(0))),
      back,
      run,
      forward,
      counter,
      h("span", { class: "spacer" }),
      labelled("Speed", speed),
      labelled("Steps", optionField("steps", "30")),
      playerField,
      button("Other luck", () => changeSetup({ run: session.setup.run + 1 }, -1), {
        title: "Another run, with other random draws",
      }),
    ),
    stage.element,
  ),
  h(
    "aside",
    { "aria-label": "The run" },
    messages,
    choosing.element,
    h("h2", {}, "Amounts"),
    amounts,
    h("h2", {}, "What happened"),
    story,
  ),
);

/**
 * @param {Partial<Session["setup"]>} changes
 * @param {number} lastKept step
 */
function changeSetup(changes, lastKept) {
  Object.assign(session.setup, changes);
  session.rewind(lastKept);
}

function step() {
  if (session.advance()) sendTokens(session.frames[session.shown], 0.9 * Number(speed.value));
}

/** To before the latest pick, if the step has had one. */
function stepBack() {
  setRunning(false);
  session.rewind(Math.max(0, session.shown - (session.picks.length ? 0 : 1)));
}

/** While it waits for a frame or a pick, the next render goes on. */
function tick() {
  timer = 0;
  if (!isRunning || session.isAtLastFrame()) return;
  timer = setTimeout(tick, Number(speed.value));
  step();
}

/** @param {boolean} runs */
function setRunning(runs) {
  isRunning = runs;
  if (runs && session.isOver()) session.rewind(0);
  render();
}

/**
 * The run goes on by itself to the next pick.
 * @param {number} place
 */
function pick(place) {
  isRunning = true;
  session.pick(place);
}

/** @param {Holdings} now */
function renderAmounts(now) {
  const before = session.frames[session.shown - 1];
  put(
    amounts,
    ...session.labels.map((label, i) => {
      const change = before ? now.amounts[i] - before.amounts[i] : 0;
      return h(
        "tr",
        { "data-amount": label },
        h("th", {}, label),
        h("td", {}, figure(now.amounts[i])),
        h(
          "td",
          { class: change > 0 ? "gain" : "loss" },
          change ? `${change > 0 ? "+" : "−"}${figure(Math.abs(change))}` : "",
        ),
      );
    }),
  );
}

function renderStory() {
  const told = session.frames.slice(Math.max(1, session.shown + 1 - STEPS_TOLD), session.shown + 1).reverse();
  put(
    story,
    ...told.map((frame) =>
      h(
        "div",
        {},
        h("h3", {}, `Step ${frame.step}`),
        ...(frame.events.length ? frame.events : ["nothing"]).map((text) => h("p", {}, text)),
      ),
    ),
    !told.length && h("p", { class: "hint" }, "Press Run, or go one step at a time."),
  );
}

function render() {
  const frame = session.frames[session.shown];
  const waiting = session.offer();
  if (session.isOver()) isRunning = false;
  put(run, icon(isRunning ? "pause" : "play"), isRunning ? "Pause" : "Run");
  put(
    counter,
    frame
      ? `Step ${figure(frame.step)} of ${figure(session.steps)}${session.isOver() ? ": the end" : ""}`
      : "",
  );
  counter.classList.toggle("busy", !session.answer && session.isAtLastFrame());
  back.disabled = !session.shown && !session.picks.length;
  forward.disabled = session.isOver() || Boolean(waiting);
  put(
    messages,
    ...messageList(
      session.answer && session.isAtLastFrame()
        ? session.answer.messages.filter(({ severity }) => severity === "error")
        : [],
    ),
  );
  /** @type {[string, string][]} */
  const best = choosing.objectivesFor(session).map(([value, text]) => [value, `Best, for ${text}`]);
  offer(
    player,
    [["me", "You"], ["default", "Default player"], ["random", "Random"], ...best],
    session.setup.player,
  );
  choosing.render(session, pick);
  renderStory();
  if (frame) {
    showAmounts(waiting || frame, frame, waiting);
    renderAmounts(waiting || frame);
  }
  if (isRunning && !timer) timer = setTimeout(tick);
}

/** An edit starts the run afresh. */
export function show() {
  const economy = active();
  if (!economy || store.view !== "play") {
    isRunning = false;
    return;
  }
  const graph = economy.lastGraph;
  const key = JSON.stringify([economy.draft_at, studyText("steps"), studyText("seed")]);
  if (key === started) return;
  started = key;
  stage.show(economy);
  playerField.hidden =
    !graph || !graph.nodes.some(({ kind, data }) => kind === "choice" || data.activation === "interactive");
  const own = economy.id === session.setup.document && !playerField.hidden ? session.setup.player : "me";
  changeSetup(
    {
      document: economy.id,
      draft_at: economy.draft_at,
      is_diagram: Boolean(graph && graph.is_diagram),
      player: own,
    },
    -1,
  );
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function commandFor({ key, target }) {
  const waiting = session.offer();
  const place = Number(key) - 1;
  if (waiting && /^\d$/.test(key)) {
    const isAllowed =
      place < 0 ? !waiting.is_required : waiting.options[place] && waiting.options[place].is_ready;
    return isAllowed ? () => pick(place) : undefined;
  }
  if (key === " ") return target instanceof HTMLButtonElement ? undefined : () => setRunning(!isRunning);
  return { ArrowRight: () => forward.click(), ArrowLeft: () => back.click() }[key];
}

document.addEventListener("keydown", (event) => {
  const isOurs =
    !element.hidden &&
    !takesText(event.target) &&
    !event.altKey &&
    !event.ctrlKey &&
    !document.querySelector("dialog");
  const command = isOurs && commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});
on(["workspace", "view"], show);
on(["knobs"], render);
