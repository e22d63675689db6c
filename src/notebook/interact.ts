import { checkRecord } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { entry } from "../checks/names";
import { readControl, withValue, type Control, type ControlValues } from "./controls";
import { liveHost, type Comm, type CommMessage, type LiveHost } from "./host";
import { CONTROLS, CONTROLS_COMM, type Bundle, type StoredControl } from "./mime";
import { display, show } from "./show";

type Render = (controls: StoredControl[]) => void | Promise<void>;

interface Panel {
  readonly session: string;
  move(values: Record<string, unknown>): Promise<void>;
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
  const id = crypto.randomUUID();
  const origin = host.origin();
  let slots = 0;

  function place(pictures: Bundle[]): void {
    // An output can't be removed, so one that is not needed this time is left blank.
    for (let k = 0; k < Math.max(slots, pictures.length); k++) {
      host.display(pictures[k] ?? { "text/plain": "" }, { id: `${id}-${k}`, update: k < slots, origin });
    }
    slots = Math.max(slots, pictures.length);
  }

  async function move(values: Record<string, unknown>): Promise<void> {
    await host.capture(() => {
      controls = controls.map((control) => withValue(control, entry(values, control.name) ?? control.value));
      return render(controls);
    }, place);
    // A saved notebook then holds the values that made its pictures.
    host.display(controlsBundle(controls, id), { id, update: true });
  }

  panels.set(id, { session: origin.session, move });
  if (panels.size > MOST_PANELS) panels.delete([...panels.keys()][0]);
  host.listen(CONTROLS_COMM, connect);
  host.display(controlsBundle(controls, id), { id });
  return host.capture(() => render(controls), place);
}

function connect(comm: Comm, { data, session }: CommMessage): void {
  const panel = panels.get(String(data.id));
  // Only the page that ran the cell knows where its outputs are.
  if (panel?.session !== session) return comm.close();
  comm.onMessage = (message) => panel.move(message.data);
}
