// Holds the style sheets of a page to the CSS grammar, and their custom properties to their definitions.
"use strict";
const csstree = require("css-tree");
const sheets = process.argv.slice(2).map((file) => [file, require("fs").readFileSync(file, "utf8")]);

// These are set on single elements, by the page and by its script.
const defined = new Set(["--width", "--height", "--level", ...`${sheets}`.match(/--[a-z-]+(?=:)/g)]);

function complain(file, line, message) {
  console.error(`${file}:${line}: ${message}`);
  process.exitCode = 1;
}

for (const [file, text] of sheets) {
  const tree = csstree.parse(text, {
    positions: true,
    onParseError: (error) => complain(file, error.line, error.message),
  });
  csstree.walk(tree, (node) => {
    if (node.type !== "Declaration" || node.property.startsWith("--")) return;
    const value = csstree.generate(node.value);
    const used = value.match(/(?<=var\()--[a-z-]+/g) || [];
    for (const name of used)
      if (!defined.has(name)) complain(file, node.loc.start.line, `${name} is not defined`);
    // css-tree cannot tell the type of these functions.
    const error = /\b(var|min|max|clamp)\(/.test(value)
      ? csstree.lexer.checkPropertyName(node.property)
      : csstree.lexer.matchProperty(node.property, node.value).error;
    if (error) complain(file, node.loc.start.line, `${node.property}: ${error.message}`);
  });
}
