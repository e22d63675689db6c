import { draw } from "./draw";
import { isPlainRecord, recordTable } from "./draw/tables";
import { currentHost, liveHost } from "./host";
import { toBundle } from "./draw/html";
import type { Bundle } from "./mime";

/** Shows a figure, derivation, model, table or mathjs value. Outside a notebook it prints text. */
export function show(value: unknown): void {
  const bundle = drawOrTabulate(value);
  const host = liveHost();
  if (!host) return bundle ? display(bundle) : console.log(value);
  const withText = (forms: Bundle = {}): Bundle => ({
    ...forms,
    "text/plain": forms["text/plain"] ?? host.describe(value),
  });
  display(bundle instanceof Promise ? bundle.then(withText) : withText(bundle));
}

/** As `draw`, but a plain record such as a distribution becomes a table too. */
function drawOrTabulate(value: unknown): ReturnType<typeof draw> {
  return draw(value) ?? (isPlainRecord(value) ? toBundle(recordTable(value)) : undefined);
}

/** The cell runs on until a promised bundle is there. */
export function display(bundle: Bundle | Promise<Bundle>): void {
  const [host, live] = [currentHost(), liveHost()];
  if (bundle instanceof Promise) return live ? live.displayLater(bundle) : void bundle.then(display);
  if (host) host.display(bundle);
  else console.log(bundle["text/plain"]);
}
