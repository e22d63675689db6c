import {
  checkChoice,
  checkFinite,
  checkOptions,
  checkPositive,
  checkRecord,
  given,
} from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { checkNames } from "../checks/names";
import type { StoredControl } from "./mime";

/** A slider, a choice or a text box. Its label is its name, unless it has a `label`. */
export type Control = { label?: string } & (
  | { min: number; max: number; step?: number; value?: number }
  | { choices: readonly string[]; value?: string }
  | { text: string }
);

/** What `render` gets: a number from a slider, one of the choices, or the text. */
export type ControlValues<C> = {
  -readonly [Name in keyof C]: C[Name] extends { choices: readonly (infer V)[] }
    ? V
    : C[Name] extends { text: string }
      ? string
      : number;
};

export function readControl(name: string, spec: Control): StoredControl {
  checkRecord(`the control ${name}`, spec);
  const control = given(spec);
  const named = { name, label: String(control.label ?? name) };
  if ("choices" in control) {
    checkOptions(`the choice ${name}`, control, ["choices", "value", "label"]);
    const choices = checkNames(`${name}.choices`, control.choices);
    return withValue({ ...named, type: "choice", choices, value: "" }, control.value ?? choices[0]);
  }
  if ("text" in control) {
    checkOptions(`the text box ${name}`, control, ["text", "label"]);
    return withValue({ ...named, type: "text", value: "" }, control.text);
  }
  checkOptions(`the slider ${name}`, control, ["min", "max", "step", "value", "label"]);
  const { min, max, step = Number(((max - min) / 100).toPrecision(14)), value = min } = control;
  checkFinite(`${name}.min`, min);
  checkFinite(`${name}.max`, max);
  checkPositive(`${name}.max - ${name}.min`, max - min);
  checkPositive(`${name}.step`, step);
  return withValue({ ...named, type: "slider", min, max, step, value: min }, value);
}

/** The control at a new value, which is checked, since it may come from a browser. */
export function withValue(control: StoredControl, value: unknown): StoredControl {
  const what = `the value of ${control.name}`;
  if (control.type === "choice") checkChoice(what, value, control.choices);
  if (control.type === "text" && typeof value !== "string") fail(`${what} is ${quote(value)}, not text`);
  if (control.type === "slider") {
    checkFinite(what, value);
    if (value < control.min || value > control.max)
      fail(`${what} is ${value}, outside ${control.min} to ${control.max}`);
  }
  return { ...control, value } as StoredControl;
}
