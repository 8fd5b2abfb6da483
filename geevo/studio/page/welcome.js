// The first screen: a new economy, the examples, and the folder's files.
import { askName } from "./dialogs.js";
import { h, icon, put } from "./dom.js";
import { kindIcon } from "./graph/shapes.js";
import { act, changeStudy, look, refreshWelcome, store } from "./store.js";

/** @type {{title: string, about: string, kinds: string[], files: string[], study?: Study}[]} */
const EXAMPLES = [
  {
    title: "Mage and archer",
    about: "Two classes that should deal the same damage, and do not yet.",
    kinds: ["source", "fixed_pool", "converter"],
    files: ["mage.graphml", "archer.graphml"],
    study: { goal: ["mage.damage = archer.damage"] },
  },
  {
    title: "Torches",
    about: "The smallest crafting chain: wood and coal become torches.",
    kinds: ["source", "pool", "converter"],
    files: ["torches.graphml"],
  },
  {
    title: "Gacha with pity",
    about: "A chance that rises with every miss.",
    kinds: ["gate", "pool", "drain"],
    files: ["gacha_pity.graphml"],
    study: { steps: ["200"] },
  },
  {
    title: "Duel",
    about: "Two fighters roll dice until one falls.",
    kinds: ["register", "pool", "end"],
    files: ["duel.graphml"],
  },
  {
    title: "Rogue",
    about: "A rotation to play yourself, and to ask the best player about.",
    kinds: ["choice", "converter", "drain"],
    files: ["rotations/rogue.dot"],
    study: { steps: ["60"] },
  },
  {
    title: "Shop",
    about: "Items and recipes from spreadsheets. One recipe pays too well.",
    kinds: ["sheet", "converter", "pool"],
    files: ["sheets/shop/shop.dot"],
  },
  {
    title: "Idle game",
    about: "Twelve buildings over two days, second by second.",
    kinds: ["sheet", "source", "register"],
    files: ["sheets/idle/idle.dot"],
    study: { steps: ["2d"] },
  },
  {
    title: "Potion shop",
    about: "A diagram from Machinations, with a queue and a button.",
    kinds: ["pool", "gate", "converter"],
    files: ["potion_shop.xml"],
  },
];

/** @param {typeof EXAMPLES[0]} example */
async function openExample({ files, study }) {
  const isFirst = !store.work.documents.length;
  const opened = [];
  for (const name of files) opened.push(await act("example", { name }));
  const names = store.work.documents.map(({ path }) => path);
  // Under another name, as beside a file of the designer's, the example's goal would not fit.
  const fits = study && (!study.goal || files.every((name) => names.includes(name)));
  if (isFirst)
    await changeStudy(() => ({
      goal: [],
      vary: [],
      lock: [],
      measure: [],
      steps: [],
      ...(fits ? study : {}),
    }));
  if (opened[0].document) look({ view: "draw", activeId: opened[0].document });
}

async function startNew() {
  const hint = "Name it after what it models, such as a class. Nothing is written until you save.";
  const name = await askName("New economy", hint, "economy", "Create");
  if (name && (await act("new", { name })).ok) look({ view: "draw" });
}

/** @param {string} path */
async function openFile(path) {
  if ((await act("open", { path })).ok) look({ view: "draw" });
}

/**
 * @param {Node[]} pictures
 * @param {string} title
 * @param {string} about
 * @param {() => unknown} onclick
 */
function card(pictures, title, about, onclick) {
  return h(
    "button",
    { type: "button", class: "card", onclick },
    h("span", { class: "pictures" }, ...pictures),
    h("strong", {}, title),
    h("span", { class: "hint" }, about),
  );
}

const listed = h("div", { class: "file-list" });
const path = h("input", {
  placeholder: "or type a path, such as design/mage.dot",
  "aria-label": "Path to open",
});
const folder = h("p", { class: "hint" });

export const element = h(
  "section",
  { class: "welcome" },
  h(
    "div",
    {},
    h("h1", {}, "Draw an economy. See how it plays. Balance it."),
    h(
      "p",
      { class: "lead" },
      "Resources flow from sources, through pools, gates and converters. " +
        "Every chart follows your edits.",
    ),
    h(
      "div",
      { class: "cards" },
      card([icon("plus")], "New economy", "Start from an empty page.", startNew),
      ...EXAMPLES.map((own) => card(own.kinds.map(kindIcon), own.title, own.about, () => openExample(own))),
    ),
    h("h2", {}, "Your files"),
    folder,
    listed,
    h(
      "form",
      { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), openFile(path.value)) },
      path,
    ),
  ),
);

export async function show() {
  await refreshWelcome();
  const { files } = store.welcome;
  put(folder, `${files.length ? "In" : "There are none yet in"} ${store.welcome.folder}`);
  put(listed, ...files.map((file) => h("button", { type: "button", onclick: () => openFile(file) }, file)));
}
