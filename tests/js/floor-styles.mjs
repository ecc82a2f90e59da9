// The features that a style sheet uses, by their ids in MDN's data. An id that MDN does not have does no harm.

import { parse, walk } from "css-tree";

// MDN lists these units by family.
const UNITS = {
  viewport_percentage_units_dynamic: /^dv(h|w|i|b|min|max)$/,
  viewport_percentage_units_small: /^sv(h|w|i|b|min|max)$/,
  viewport_percentage_units_large: /^lv(h|w|i|b|min|max)$/,
  container_query_length_units: /^cq(h|w|i|b|min|max)$/,
};

/** A browser skips another's prefixed names, as is meant. */
const prefixed = (name) => name?.startsWith?.("-");

/** Whether it comes with a prefixed one, for the browsers that need it. */
const hasTwin = (declaration, block) =>
  declaration && block?.children.some((other) => other.property === `-webkit-${declaration.property}`);

function idsOf(node, { declaration, rule }, mdn) {
  const value = `css.properties.${declaration?.property}.${node.name}`;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Raw": // which is what the parser makes of a nested rule without an ampersand
      return rule && node.value.includes("{") ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [value];
    case "Function":
      return [
        value,
        `css.types.${node.name}`,
        ...Object.keys(mdn.css.types).map((type) => `css.types.${type}.${node.name}`),
      ];
    case "Dimension":
      return [`css.types.length.${Object.keys(UNITS).find((family) => UNITS[family].test(node.unit)) ?? node.unit}`];
    default:
      return [];
  }
}

export function styleFeatures(file, source, mdn) {
  const uses = [];
  // What an @supports asks for may be used inside it.
  const guards = [];
  walk(parse(source, { positions: true, parseCustomProperty: true }), {
    enter(node) {
      if (node.type === "Atrule") guards.push([]);
      if (
        prefixed(node.name ?? node.property) ||
        hasTwin(node.type === "Declaration" ? node : this.declaration, this.block)
      )
        return;
      const ids = idsOf(node, this, mdn);
      if (this.atrulePrelude && this.atrule.name === "supports") return void guards.at(-1).push(...ids);
      const bare = ids.filter((id) => !guards.flat().includes(id));
      uses.push(...bare.map((id) => ({ id, file, line: node.loc.start.line })));
    },
    leave(node) {
      if (node.type === "Atrule") guards.pop();
    },
  });
  return uses;
}
