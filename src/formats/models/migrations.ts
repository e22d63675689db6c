// What a file of an earlier version means, in today's terms. Version 1 is a part of version 2.
import type { Form } from "../../distributions/family";
import type { Saved } from "./schema";

/** For these families, a lag that enters as it was observed is on the link's scale too. */
const UNCHANGED = ["gaussian", "studentT", "categorical"];

/** Its lags entered as they were observed. */
export function fromVersion2(saved: Saved): Saved {
  if (saved.kind !== "hmm" || saved.emissions.family !== "general") return saved;
  const marked = <F extends Form>(form: F): F =>
    form.lags && !UNCHANGED.includes(form.family) ? { ...form, lagScale: "observed" } : form;
  const { form } = saved.emissions;
  const streams = form.streams?.map(([name, part]): [string, typeof part] => [name, marked(part)]);
  return { ...saved, emissions: { ...saved.emissions, form: streams ? { ...form, streams } : marked(form) } };
}
