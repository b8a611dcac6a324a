// The features that a style sheet uses, by MDN's names.
import { parse, walk } from "css-tree";
import { data } from "./support.js";

const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

/** @returns {{feature: string, line: number}[]} */
export function usedInStyles(text) {
  const used = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Declaration" && hasFallback(node, this.block)) return walk.skip;
    for (const feature of featuresOf(node, this)) used.push({ feature, line: node.loc.start.line });
  });
  return used;
}

/** A browser skips a value that it does not know, and keeps the one declared before it. */
function hasFallback(declaration, block) {
  const all = block?.children.toArray() ?? [];
  const before = all[all.indexOf(declaration) - 1];
  return before?.property?.replace("-webkit-", "") === declaration.property;
}

function featuresOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Rule":
    case "Raw": // which is what the parser makes of a nested rule with no &
      return rule && !declaration ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Value":
      return formsOf(declaration.property, node.children.toArray());
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    case "Dimension":
      return [`css.types.length.${UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit}`];
    case "Function":
      return [
        `css.types.${node.name}`,
        ...Object.keys(data.css.types).map((type) => `css.types.${type}.${node.name}`),
      ];
    default:
      return [];
  }
}

/** Ways to write a value that have no word of their own to be known by. */
function formsOf(property, parts) {
  if (property === "content" && parts.some(({ type, value }) => type === "Operator" && value === "/"))
    return ["css.properties.content.alt_text"];
  if (property === "text-decoration" && parts.length > 1)
    return ["css.properties.text-decoration.includes_color-and-style"];
  if (property === "display" && parts.length > 1) return ["css.properties.display.multi-keyword_values"];
  return [];
}
