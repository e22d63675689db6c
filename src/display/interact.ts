import { checkRecord, isRecord } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { entry } from "../checks/names";
import { range } from "../numerics/arrays";
import { readControl, withValue, type Control, type ControlValues } from "./controls";
import { liveHost, uniqueId, type Comm, type CommMessage, type LiveHost } from "./host";
import { CONTROLS, CONTROLS_COMM, DISPLAY_ID, type Bundle, type StoredControl } from "./mime";
import { display, show } from "./show";

type Render = (controls: StoredControl[]) => void | Promise<void>;

interface Panel {
  move(values: Record<string, unknown>): Promise<void>;
  /** A reloaded page shows the `values` that were last saved, and gets the latest if they differ. */
  catchUp(values: unknown): void;
}

/** A rerun cell leaves its old panel behind, so only the newest are kept. */
const MOST_PANELS = 200;
const panels = new Map<string, Panel>();

/**
 * Sliders, choices and text boxes that rerun `render` and redraw, in place, whatever it returns or shows.
 * They move in Trellium's kernel. Anywhere else, `render` runs once with the starting values.
 * If `render` is asynchronous, await the result.
 */
export function interact<const C extends Readonly<Record<string, Control>>>(
  controls: C,
  render: (values: ControlValues<C>) => unknown,
): void | Promise<void> {
  checkRecord("controls", controls);
  if (typeof render !== "function")
    fail(`render is ${quote(render)}; it must be a function of the controls' values`);
  const stored = Object.entries(controls).map(([name, control]) => readControl(name, control));
  const renderAt: Render = (current) => {
    const values = Object.fromEntries(current.map(({ name, value }) => [name, value]));
    const result = render(values as ControlValues<C>);
    return result instanceof Promise ? result.then(showIfAny) : showIfAny(result);
  };
  const host = liveHost();
  if (host) return openPanel(host, stored, renderAt);
  display(controlsBundle(stored));
  return renderAt(stored);
}

function showIfAny(result: unknown): void {
  if (result !== undefined) show(result);
}

function controlsBundle(controls: StoredControl[], id?: string): Bundle {
  const values = controls.map(({ label, value }) => `${label} = ${value}`).join(", ");
  return {
    [CONTROLS]: { id, controls },
    "text/plain": `${values}\n(This picture is still: its controls need Trellium's kernel and JupyterLab extension.)`,
  };
}

function openPanel(host: LiveHost, controls: StoredControl[], render: Render): void | Promise<void> {
  const id = uniqueId();
  const origin = host.origin();
  let pictures: Bundle[] = [];

  function put(bundle: Bundle, id: string, update: boolean): void {
    host.display(bundle, { id, update, origin, metadata: { [DISPLAY_ID]: id } });
  }

  function place(next: Bundle[]): void {
    // An output can't be removed, so one that is not needed this time is left blank.
    const slots = pictures.length;
    pictures = range(Math.max(slots, next.length)).map((k) => next[k] ?? { "text/plain": "" });
    pictures.forEach((picture, k) => put(picture, `${id}-${k}`, k < slots));
  }

  /** The values change only with the pictures, so that Stop leaves both as they were. */
  function replace(moved: StoredControl[], next: Bundle[]): void {
    place(next);
    controls = moved;
    put(controlsBundle(controls, id), id, true);
  }

  async function move(values: Record<string, unknown>): Promise<void> {
    let moved = controls;
    await host.capture(
      () => {
        moved = controls.map((control) => withValue(control, entry(values, control.name) ?? control.value));
        return render(moved);
      },
      (next) => replace(moved, next),
    );
  }

  function catchUp(values: unknown): void {
    if (isRecord(values) && controls.some(({ name, value }) => entry(values, name) !== value))
      replace(controls, pictures);
  }

  panels.set(id, { move, catchUp });
  if (panels.size > MOST_PANELS) panels.delete([...panels.keys()][0]);
  host.listen(CONTROLS_COMM, connect);
  put(controlsBundle(controls, id), id, false);
  return host.capture(() => render(controls), place);
}

function connect(comm: Comm, { data }: CommMessage): void {
  const panel = panels.get(String(data.id));
  if (!panel) return comm.close();
  comm.onMessage = (message) => panel.move(message.data);
  panel.catchUp(data.values);
}
