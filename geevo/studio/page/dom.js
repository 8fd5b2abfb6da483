// Making elements. Children that are strings become text, so nothing that a user wrote is markup.

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  put(element, ...children);
  return element;
}

/**
 * Replaces its children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function put(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {Record<string, string>} */
const ICONS = {
  undo: "M7 4 3 8l4 4M3 8h8.5a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 4 4 4-4 4m4-4H8.5a4.5 4.5 0 0 0 0 9H12",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  close: "m5.5 5.5 9 9m0-9-9 9",
  fit: "M3 7V3h4m6 0h4v4m0 6v4h-4m-6 0H3v-4",
  arrange: "M2.5 8h4v4h-4zm11-5h4v4h-4zm0 10h4v4h-4zm-7-3H10m3.5-5H10v10h3.5",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12m6-12v12",
  step: "M5 5v10l7-5zm10 0v10",
  back: "M15 5v10l-7-5zM5 5v10",
  restart: "M4 10a6 6 0 1 0 2-4.5M3.5 3v3.5H7",
  help: "M7.5 7.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 2M10 15v.1",
};

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

/**
 * @param {string} name
 * @param {string} title
 * @param {() => unknown} onclick
 */
export function iconButton(name, title, onclick) {
  return h("button", { type: "button", class: "plain", title, "aria-label": title, onclick }, icon(name));
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export function labelled(text, control) {
  return h("label", { class: "labelled" }, h("span", {}, text), control);
}

/**
 * Gives a list its options, and keeps what is chosen if that is still among them.
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} options values and texts
 * @param {string} [chosen]
 */
export function offer(select, options, chosen = select.value) {
  const signature = JSON.stringify(options);
  if (select.dataset.options !== signature)
    put(select, ...options.map(([value, text]) => h("option", { value }, text)));
  select.dataset.options = signature;
  if (options.some(([value]) => value === chosen)) select.value = chosen;
  return select;
}

/**
 * Leaves alone what is being typed.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function showValue(input, text) {
  const isBeingTyped = document.activeElement === input && input.value !== input.dataset.shown;
  if (!isBeingTyped) input.value = text;
  input.dataset.shown = text;
}

/**
 * Whether keys are meant for it, and are no shortcuts.
 * @param {EventTarget | null} target
 */
export function takesText(target) {
  return (
    target instanceof Element && target.matches("textarea, select, input:not([type=range], [type=checkbox])")
  );
}

/** @param {Message[]} messages */
export function messageList(messages) {
  return messages.map(({ severity, file, line, text }) =>
    h("p", { class: `message ${severity}` }, file ? `${file}${line ? `:${line}` : ""}: ${text}` : text),
  );
}
