// Puts the page together, and shows one view at a time.
import { watchServer } from "./api.js";
import * as balance from "./balance/balance.js";
import { remarks } from "./dialogs.js";
import { h } from "./dom.js";
import * as draw from "./draw/draw.js";
import * as header from "./header.js";
import * as play from "./play/play.js";
import * as see from "./see/see.js";
import { active, emit, keepLooking, on, refreshWelcome, store } from "./store.js";
import * as welcome from "./welcome.js";

/** @type {Record<string, {element: HTMLElement, show: () => unknown}>} */
const VIEWS = { welcome, draw, see, play, balance };

const stopped = h(
  "p",
  { class: "banner", role: "alert", hidden: true },
  "The studio has stopped. Start it again in the same folder, and your unsaved edits will be there.",
);
const unkept = h(
  "p",
  { class: "banner", role: "alert", hidden: true },
  "This folder cannot be written to, so edits are lost if the studio ends before you save.",
);
const main = h("main", {}, ...Object.values(VIEWS).map(({ element }) => element));

let shown = "";

function render() {
  const name = active() ? store.view : "welcome";
  unkept.hidden = store.work.keeps_edits;
  if (name === shown) return;
  shown = name;
  for (const [other, { element }] of Object.entries(VIEWS)) element.hidden = other !== name;
  VIEWS[name].show();
}

async function start() {
  watchServer((isThere) => {
    stopped.hidden = isThere;
    main.toggleAttribute("inert", !isThere);
  });
  await refreshWelcome();
  document.body.append(header.element, stopped, unkept, main, remarks);
  on(["workspace", "view"], render);
  emit("view");
  keepLooking();
}

start();
