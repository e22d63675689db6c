import tslabTs from "@tslab/typescript-for-tslab";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../support/machine";

const ENTRY = `${ROOT}/dist/src/index.d.ts`;

/** Each export's declaration, without comments. */
function describeModule(checker, module, prefix = "") {
  const printer = ts.createPrinter({ removeComments: true });
  const exported = checker.getExportsOfModule(module).sort((a, b) => (a.name < b.name ? -1 : 1));
  return exported.flatMap((alias) => {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    if (symbol.flags & ts.SymbolFlags.ValueModule) return describeModule(checker, symbol, `${alias.name}.`);
    const texts = symbol.declarations.map((node) =>
      printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()),
    );
    return [`# ${prefix}${alias.name}\n${texts.join("\n").replaceAll(/export (declare )?/g, "")}\n`];
  });
}

// After a deliberate addition: npx vitest run test/package/api --update
test("the public API is as recorded", async () => {
  const program = ts.createProgram([ENTRY], { module: ts.ModuleKind.Node20, types: [] });
  const checker = program.getTypeChecker();
  const api = describeModule(checker, checker.getSymbolAtLocation(program.getSourceFile(ENTRY)));
  await expect(api.join("\n")).toMatchFileSnapshot("api.txt");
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
