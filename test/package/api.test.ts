import tslabTs from "@tslab/typescript-for-tslab";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../support/machine";

const ENTRY = `${ROOT}/dist/src/index.d.ts`;

const resolve = (checker, symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** Each export as [name, symbol]. */
function exportsOf(checker, module, prefix = "") {
  const exported = checker.getExportsOfModule(module).sort((a, b) => (a.name < b.name ? -1 : 1));
  return exported.flatMap((alias) => {
    const symbol = resolve(checker, alias);
    if (symbol.flags & ts.SymbolFlags.ValueModule) return exportsOf(checker, symbol, `${alias.name}.`);
    return [[prefix + alias.name, symbol]];
  });
}

/** Our types that the exports mention. They can't be imported, but programs rely on their members. */
function mentionedBy(checker, symbols) {
  const found = new Set(symbols);
  const isOurs = (node) =>
    node.parent && ts.isSourceFile(node.parent) && !node.parent.fileName.includes("node_modules");
  const visit = (node) => {
    const named = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const symbol = named && resolve(checker, named);
    if (
      symbol?.declarations?.some((each) => isOurs(ts.isVariableDeclaration(each) ? each.parent.parent : each))
    )
      found.add(symbol);
    ts.forEachChild(node, visit);
  };
  for (const symbol of found) symbol.declarations.forEach(visit);
  return [...found]
    .slice(symbols.length)
    .map((symbol) => [`(${symbol.name})`, symbol])
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

function declarationOf([name, { declarations }]) {
  const printer = ts.createPrinter({ removeComments: true });
  const texts = declarations.map((node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()),
  );
  return `# ${name}\n${texts.join("\n").replaceAll(/export (declare )?/g, "")}\n`;
}

function publicApi() {
  const program = ts.createProgram([ENTRY], { module: ts.ModuleKind.Node20, types: [] });
  const checker = program.getTypeChecker();
  const exported = exportsOf(checker, checker.getSymbolAtLocation(program.getSourceFile(ENTRY)));
  const mentioned = mentionedBy(
    checker,
    exported.map(([, symbol]) => symbol),
  );
  return { checker, exported, mentioned };
}

// After a deliberate addition: npx vitest run test/package/api --update
test("the public API is as recorded", async () => {
  const { exported, mentioned } = publicApi();
  await expect([...exported, ...mentioned].map(declarationOf).join("\n")).toMatchFileSnapshot("api.txt");
});

/** Each parameter in a declaration that is called `options`, or whose type is called so. */
function optionsParameters(node) {
  const isOptions = ts.isParameter(node) && /^options\b|Options\b/.test(node.getText());
  return isOptions ? [node] : node.getChildren().flatMap(optionsParameters);
}

test("users can import the type of every options parameter", () => {
  const { checker, exported, mentioned } = publicApi();
  const importable = new Set(exported.map(([, symbol]) => symbol));
  const isExported = (type) =>
    ts.isTypeReferenceNode(type) &&
    importable.has(resolve(checker, checker.getSymbolAtLocation(type.typeName)));
  /** An overload may add the member that selects it, as in `SequenceOptions & { labels: string }`. */
  function canImport(type, isOverload) {
    if (ts.isParenthesizedTypeNode(type)) return canImport(type.type, isOverload);
    if (!type.types) return isExported(type);
    const isSelector = (part) => isOverload && ts.isTypeLiteralNode(part) && part.members.length === 1;
    const rest = type.types.filter((part) => !isSelector(part));
    return (rest.length > 0 || ts.isUnionTypeNode(type)) && rest.every((part) => canImport(part, isOverload));
  }
  const parameters = [...exported, ...mentioned].flatMap(([name, { declarations }]) =>
    declarations.flatMap(optionsParameters).map(({ parent, type }) => ({
      where: ts.isFunctionDeclaration(parent) ? name : `${name}.${parent.name?.getText()}`,
      type,
      isOverload: parent.name && checker.getSymbolAtLocation(parent.name).declarations.length > 1,
    })),
  );
  expect(parameters.map(({ where }) => where)).toEqual(
    expect.arrayContaining(["readCsv", "plot.bars", "DataTable.sequences", "checkAnswer"]),
  );
  const hidden = parameters.filter(({ type, isOverload }) => !canImport(type, isOverload));
  expect([...new Set(hidden.map(({ where }) => where))]).toEqual([]);
});

test("our declarations compile with tslab's TypeScript", () => {
  const options = {
    target: tslabTs.ScriptTarget.ES2022,
    module: tslabTs.ModuleKind.CommonJS,
    skipLibCheck: false,
    types: [],
  };
  const errors = tslabTs.getPreEmitDiagnostics(tslabTs.createProgram([ENTRY], options));
  expect(tslabTs.version).toMatch(/^5\.0/);
  expect(
    errors.map(
      ({ file, messageText }) =>
        `${file?.fileName}: ${tslabTs.flattenDiagnosticMessageText(messageText, " ")}`,
    ),
  ).toEqual([]);
});
