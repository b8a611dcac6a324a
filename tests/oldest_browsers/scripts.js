// The features that scripts use, by MDN's names. TypeScript says whose method a call is.
import ts from "typescript";
import { featureAt } from "./support.js";

/**
 * Newer syntax and built-ins than the `lib` in `options` are left to tsc, which refuses them.
 * @returns {{file: string, feature: string, line: number}[]}
 */
export function usedInScripts(files, options) {
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const used = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      for (const feature of featuresOf(node, program, checker))
        used.push({ file, feature, line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return used;
}

function featuresOf(node, program, checker) {
  if (ts.isClassStaticBlockDeclaration(node)) return ["javascript.classes.static.initialization_blocks"];
  if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text))
    return ["javascript.regular_expressions.lookbehind_assertion"];
  if (!ts.isIdentifier(node)) return [];
  const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return [];
  const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  const owners = isMember ? ownersOf(node.parent.expression, checker) : [];
  const name = node.text;
  const candidates = owners.flatMap((owner) => [
    `api.${owner}.${name}`,
    `api.${owner}.${name}_static`,
    `javascript.builtins.${owner}.${name}`,
  ]);
  if (!isMember || owners.includes("Window"))
    candidates.push(`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`);
  return candidates.filter(featureAt).slice(0, 1);
}

/** `AbortSignal` in `AbortSignal.timeout`; or else its type and all that it inherits from. */
function ownersOf(expression, checker) {
  const lineage = (type) => [
    type.symbol?.name,
    ...(type.types ?? type.getBaseTypes() ?? []).flatMap(lineage),
  ];
  const type = checker.getApparentType(checker.getTypeAtLocation(expression).getNonNullableType());
  return [expression.text, ...lineage(type)].filter(Boolean);
}
