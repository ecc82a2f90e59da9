// The features that scripts use, by their ids in MDN's data. TypeScript tells whose method or property a name is.

import ts from "typescript";

// Syntax later than ES2022 is refused by `tsc`. These parts of it came late to Safari.
function syntaxOf(node) {
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  if (!ts.isRegularExpressionLiteral(node)) return [];
  return /\(\?<[=!]/.test(node.text) ? ["javascript.regular_expressions.lookbehind_assertion"] : [];
}

/** MDN lists a member under the interface that has it, and knows nothing of TypeScript's mixins. */
function ancestry(type) {
  const bases = type.isUnionOrIntersection() ? type.types : ((type.target ?? type).getBaseTypes() ?? []);
  return [type.symbol?.name, ...bases.flatMap(ancestry)].filter(Boolean);
}

function membersOf(owner, name, checker) {
  const types = ancestry(checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(owner))));
  const instance = types.map((type) =>
    type.replace(/^Readonly|Constructor$/, "").replace(/^.+Iterator$|^IteratorObject$/, "Iterator"),
  );
  const ids = instance.flatMap((type) => [`api.${type}.${name}`, `javascript.builtins.${type}.${name}`]);
  const statics = ts.isIdentifier(owner)
    ? [`api.${owner.text}.${name}_static`, `javascript.builtins.${owner.text}.${name}`]
    : [];
  return [...ids, ...statics, ...(types.includes("Window") ? globalsOf(name) : [])];
}

const globalsOf = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];

function idsOf(node, program) {
  const checker = program.getTypeChecker();
  if (ts.isPropertyAccessExpression(node)) return membersOf(node.expression, node.name.text, checker);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
    return membersOf(node.parent, (node.propertyName ?? node.name).getText(), checker);
  if (!ts.isIdentifier(node) || node.parent.name === node || node.parent.propertyName === node) return syntaxOf(node);
  const declared = checker.getSymbolAtLocation(node)?.declarations ?? [];
  const ours = declared.some((one) => !program.isSourceFileDefaultLibrary(one.getSourceFile()));
  return ours ? [] : globalsOf(node.text);
}

export function scriptFeatures(files) {
  const lib = ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"];
  const program = ts.createProgram(files, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    lib,
    types: [],
  });
  const uses = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      const line = () => source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      uses.push(...idsOf(node, program).map((id) => ({ id, file, line: line() })));
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return uses;
}
