import ts from "@tslab/typescript-for-tslab";

const WORD = /[\p{ID_Continue}$]+/gu;

/**
 * The types of everything that earlier cells declared. The compiler reads them again for each cell, so it is
 * given only those that the cell can refer to, and a long notebook stays as quick as a short one.
 */
export class Declarations {
  private readonly byName = new Map<string, string>();
  /** Always given: a module that dropped out of the program would have to be read again. */
  private readonly imports = new Set<string>();
  private version = 0;

  all(): string {
    return this.textOf(this.byName.keys());
  }

  /** The declarations that `source` mentions, and those that they mention in turn. */
  neededBy(source: string): string {
    const names = new Set([...this.imports, ...(source.match(WORD) ?? [])]);
    for (const name of names)
      this.byName
        .get(name)
        ?.match(WORD)
        ?.forEach((word) => names.add(word));
    return this.textOf(names);
  }

  /** Takes in a cell's declarations, except of the variables that it failed to reach. */
  update(declarations: string, unreached: readonly string[]): void {
    const file = ts.createSourceFile("cell.d.ts", declarations, ts.ScriptTarget.Latest, true);
    const fresh = new Map<string, string>();
    for (const [name, text] of file.statements.flatMap(split))
      fresh.set(name, `${fresh.get(name) ?? ""}${text}\n`);
    for (const [name, text] of fresh) {
      if (unreached.includes(name)) continue;
      this.byName.set(name, text);
      if (/^import /m.test(text)) this.imports.add(name);
      else this.imports.delete(name);
    }
  }

  /** The converter edits its parsed copy, so the text must differ each time to be parsed anew. */
  private textOf(names: Iterable<string>): string {
    return `${[...names].map((name) => this.byName.get(name) ?? "").join("")}// ${this.version++}\n`;
  }
}

/** A statement as one declaration for each name that it introduces. */
function split(statement: ts.Statement): [name: string, text: string][] {
  const comments =
    statement
      .getFullText()
      .slice(0, statement.getLeadingTriviaWidth())
      .match(/\/\*\*[^]*?\*\//g)
      ?.join("\n") ?? "";
  if (ts.isImportDeclaration(statement)) return splitImport(statement);
  if (ts.isVariableStatement(statement)) {
    const keyword = statement.declarationList.getFirstToken()?.getText();
    return statement.declarationList.declarations.map((each) => [
      each.name.getText(),
      `${comments}\ndeclare ${keyword} ${each.getText()};`,
    ]);
  }
  const name = ts.getNameOfDeclaration(statement as unknown as ts.Declaration);
  return name
    ? [[name.getText(), `${comments}\n${statement.getText().replace(/^export (default )?/, "")}`]]
    : [];
}

function splitImport({ importClause: clause, moduleSpecifier }: ts.ImportDeclaration): [string, string][] {
  const one = (name: ts.Identifier, form: string): [string, string] => [
    name.text,
    `import ${clause?.isTypeOnly ? "type " : ""}${form} from ${moduleSpecifier.getText()};`,
  ];
  const bindings = clause?.namedBindings;
  return [
    ...(clause?.name ? [one(clause.name, clause.name.text)] : []),
    ...(bindings && ts.isNamespaceImport(bindings) ? [one(bindings.name, bindings.getText())] : []),
    ...(bindings && ts.isNamedImports(bindings)
      ? bindings.elements.map((each) => one(each.name, `{ ${each.getText()} }`))
      : []),
  ];
}
