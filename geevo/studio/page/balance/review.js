// A balance's answer: how the goals fare, and the changes to take or to drop.
import { button, h, put } from "../dom.js";
import { counted, figure, knobTitle } from "../words.js";

/** @param {Sides} sides */
function beforeAndAfter({ before, after }) {
  return before === after ? figure(after) : `${figure(before)} → ${figure(after)}`;
}

/** @param {BalanceAnswer["goals"][0]} own */
function goalTile(own) {
  const sides = own.measures && own.measures.length ? own.measures : [own];
  return h(
    "div",
    { class: "tile goal" },
    h(
      "p",
      {},
      h("code", {}, own.goal),
      h("span", { class: `chip ${own.met ? "met" : "not_met"}` }, own.met ? "met" : "not met"),
    ),
    ...sides.map((side) =>
      h("p", { class: "side" }, h("span", { class: "hint" }, side.measure), beforeAndAfter(side)),
    ),
  );
}

/** @param {BalanceAnswer} answer */
function verdict({ met, fresh_runs, stopped, changes }) {
  const basis = fresh_runs > 1 ? `on ${counted(fresh_runs, "fresh run")}` : "and no chance is involved";
  const early = stopped === "interrupted" ? "It was stopped early. " : "";
  const title = met ? `Met, ${basis}` : "Not met";
  const text = !changes.length
    ? "Nothing is changed."
    : `${met ? "It takes" : "The nearest found has"} ${counted(changes.length, "change")}.`;
  return h(
    "div",
    { class: `verdict ${met ? "met" : "not_met"}` },
    h("strong", {}, title),
    h("span", {}, early + text),
  );
}

/**
 * @param {BalanceAnswer} answer
 * @param {boolean} isNamed whether several economies took part
 * @param {(changes: Change[]) => unknown} take
 * @param {() => unknown} drop
 */
export function review(answer, isNamed, take, drop) {
  const warning = h("p", { class: "hint" });
  const boxes = answer.changes.map(() => h("input", { type: "checkbox", checked: true, onchange: count }));
  const chosen = () => answer.changes.filter((_, place) => boxes[place].checked);
  const takeButton = button("", () => take(chosen()), { class: "primary", id: "take" });
  function count() {
    const isAll = chosen().length === boxes.length;
    put(takeButton, isAll ? "Take the changes" : `Take ${chosen().length} of ${boxes.length}`);
    put(
      warning,
      isAll
        ? ""
        : "The verdict is for all the changes together. See how the goals stand once you have taken these.",
    );
    takeButton.disabled = !chosen().length;
  }
  count();
  const rows = answer.changes.map((change, place) =>
    h(
      "tr",
      {},
      h(
        "th",
        {},
        h(
          "label",
          { class: "flag" },
          boxes[place],
          isNamed && h("span", { class: "hint" }, change.economy),
          knobTitle(change),
        ),
      ),
      h("td", {}, `${change.before}`),
      h("td", {}, "→"),
      h("td", {}, h("strong", {}, `${change.after}`)),
    ),
  );
  return [
    verdict(answer),
    h("table", { class: "changes" }, ...rows),
    warning,
    h(
      "div",
      { class: "actions" },
      boxes.length > 0 && takeButton,
      button(boxes.length ? "Drop them" : "Close", drop),
    ),
    ...answer.goals.map(goalTile),
    ...answer.notes.map((note) => h("p", { class: "message note" }, note)),
  ];
}
