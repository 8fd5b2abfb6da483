// Numbers and names, as people read them and as formulas need them.

/**
 * At about four digits.
 * @param {number | null | undefined} value
 */
export function figure(value) {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(2).replace("e+", "e");
  if (size >= 1e7) return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 });
  return value.toLocaleString(
    "en",
    size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  );
}

/**
 * For an axis or a node, where there is room for five characters.
 * @param {number} value
 */
export function shortFigure(value) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-3)) return value.toExponential(0).replace("e+", "e");
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * A name as a formula takes it. A sheet's row stays in its brackets.
 * @param {string} name
 */
export function quoted(name) {
  const isPlain = /^[\p{L}_][\p{L}\d_]*(\[[^\]]*\])?$/u.test(name);
  return isPlain && !/^(d\d+|and|or|not|step|all|else|true|false|misses)$/i.test(name) ? name : `"${name}"`;
}

/**
 * Of an edge without a name, "mana:cast".
 * @param {Knob | Change} knob
 */
export function knobTitle(knob) {
  return knob.label.replace(":", " → ");
}
