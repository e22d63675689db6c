import { isRecord } from "../../checks/arguments";
import type { Derivation } from "../../explain/derivation";
import type { Figure } from "../../figures/base/figure";
import { themed, type StoredFigure } from "../../figures/base/stored";
import { isArqueroTable } from "../../tables/columns-of";
import type { DataTable } from "../../tables/data-table";
import { kindOf } from "../../models/kinds";
import type { Fit } from "../../fitting/fit";
import { derivationBundle } from "./derivation";
import { mathBundle } from "./math";
import { fitBlock, modelBlock } from "./models";
import { resultBlock } from "./results";
import { isSummary, summaryBlock } from "./summary";
import { arqueroBlock, dataTableBlock, isRecords, recordsTable } from "./tables";
import { toBundle, type Block } from "./html";
import { FIGURE, PLOTLY, type Bundle } from "../mime";

/** A value draws itself by returning a bundle from this method, as in Deno's kernel. */
const DISPLAY = Symbol.for("Jupyter.display");

/** The rich forms of a value, or undefined if it has none. Only a value that draws itself can give a promise. */
export function draw(value: unknown): Bundle | Promise<Bundle> | undefined {
  const own = (value as { [DISPLAY]?: () => Bundle | Promise<Bundle> } | null)?.[DISPLAY];
  if (typeof own === "function") {
    const drawn = own.call(value);
    return drawn instanceof Promise ? drawn.then((bundle) => asStored(bundle) ?? {}) : asStored(drawn);
  }
  if (isA<Figure>(value, "figure", "data")) return figureBundle(value);
  if (isA<Derivation>(value, "derivation", "steps")) return derivationBundle(value);
  const block = drawBlock(value);
  return block ? toBundle(block) : mathBundle(value);
}

/** A notebook stores an image's bytes in base64, and text as text. */
function asStored(bundle: Bundle): Bundle | undefined {
  function stored(type: string, bytes: Uint8Array): string {
    if (/^text\/|xml$/.test(type)) return new TextDecoder().decode(bytes);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }
  if (!isRecord(bundle)) return undefined;
  const entries = Object.entries(bundle).map(([type, data]) => {
    const bytes = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
    return [type, bytes instanceof Uint8Array ? stored(type, bytes) : data];
  });
  return Object.fromEntries(entries);
}

function drawBlock(value: unknown): Block | undefined {
  if (isA<DataTable>(value, "table", "labels")) return dataTableBlock(value);
  if (isArqueroTable(value)) return arqueroBlock(value);
  if (isSummary(value)) return summaryBlock(value);
  if (isFit(value)) return fitBlock(value);
  return resultBlock(value) ?? (isRecords(value) ? recordsTable(value) : modelBlock(value));
}

/** A user's own object may have a `kind` too, so a second member must agree. */
function isA<T>(value: unknown, kind: string, member: keyof T): value is T {
  return kindOf(value) === kind && member in (value as object);
}

function isFit(value: unknown): value is Fit<unknown> {
  return isRecord(value) && ["model", "history", "stopped", "warnings"].every((member) => member in value);
}

function figureBundle({ data, layout, frames }: Figure): Bundle {
  // As JSON, a typed array would become an object with the keys "0", "1", …
  const json = JSON.stringify({ data, layout, frames }, (_, value) =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value,
  );
  const title = (layout.title as { text?: string } | undefined)?.text ?? "untitled";
  return {
    [FIGURE]: {},
    [PLOTLY]: themed(JSON.parse(json) as StoredFigure, false),
    "text/plain": `Figure: ${String(title).replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))}`,
  };
}
