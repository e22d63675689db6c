// tslab's converter checks a cell's types against the earlier cells, and answers Tab and Shift-Tab.
import ts from "@tslab/typescript-for-tslab";
import {
  createConverter,
  type CompletionInfo,
  type Converter,
  type ConvertResult,
} from "tslab/dist/converter";
import { getCodeMetadata } from "tslab/dist/metadata";
import type { CompiledCell, Failure } from "../threads";
import { Declarations } from "./declarations";
import { prepareFileSystem } from "./file-system";
import { typeFailure } from "./type-errors";

export type Compilation =
  | { failure: Failure }
  /** Call `commit` once the cell has run, with the variables that it didn't reach. */
  | { cell: CompiledCell; commit(unreached: readonly string[]): void };

export const TYPESCRIPT_VERSION = ts.version;

const CANNOT_FIND_MODULE = 2307;

export class Compiler {
  private readonly declarations = new Declarations();
  /** Cells that start with a `@module name` comment, which later cells can import from "./name". */
  private readonly modules = new Map<string, string>();
  private converter!: Converter;
  private hasNodeTypes = false;
  private filesChanged!: () => boolean;

  constructor() {
    this.restart(false);
  }

  async compile(name: string, source: string): Promise<Compilation> {
    const { diagnostics, declOutput = "", sideOutputs = [] } = this.check(source);
    if (diagnostics.length > 0) return { failure: await typeFailure(name, source, diagnostics) };
    const { outputText, sourceMapText = "" } = stripTypes(getCodeMetadata(source).module ? "" : source);
    return {
      cell: { name, source, code: outputText, sourceMap: sourceMapText, files: sideOutputs },
      commit: (unreached) => this.declarations.update(declOutput, unreached),
    };
  }

  complete(source: string, position: number): CompletionInfo {
    return this.ready(true).complete(this.declarations.all(), source, position);
  }

  inspect(source: string, position: number): ts.QuickInfo | undefined {
    return this.ready(true).inspect(this.declarations.neededBy(source), source, position);
  }

  private check(source: string): ConvertResult {
    const { module } = getCodeMetadata(source);
    if (module) {
      this.modules.set(module, source);
      return { diagnostics: this.ready(true).addModule(module, source) };
    }
    // Other packages' types may rest on Node's.
    const importsOthers = ts
      .preProcessFile(source)
      .importedFiles.some(({ fileName }) => !["trellium", "mathjs"].includes(fileName));
    const result = this.ready(importsOthers).convert(this.declarations.neededBy(source), source);
    // The cause may be that Node's types are not loaded yet, or that a package has just been installed.
    const mayMend = result.diagnostics.some(({ code }) => !this.hasNodeTypes || code === CANNOT_FIND_MODULE);
    if (!mayMend) return result;
    this.restart(true);
    return this.converter.convert(this.declarations.neededBy(source), source);
  }

  private ready(needsNodeTypes: boolean): Converter {
    if ((needsNodeTypes && !this.hasNodeTypes) || this.filesChanged())
      this.restart(needsNodeTypes || this.hasNodeTypes);
    return this.converter;
  }

  private restart(withNodeTypes: boolean): void {
    this.converter?.close();
    this.hasNodeTypes = withNodeTypes;
    this.filesChanged = prepareFileSystem(withNodeTypes);
    this.converter = createConverter();
    for (const [name, source] of this.modules) this.converter.addModule(name, source);
  }
}

/** The converter's own JavaScript has no source map, and gives each cell private copies of its variables. */
function stripTypes(source: string): ts.TranspileOutput {
  const compilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    verbatimModuleSyntax: true,
    experimentalDecorators: true,
    sourceMap: true,
  };
  return ts.transpileModule(source, { compilerOptions });
}
