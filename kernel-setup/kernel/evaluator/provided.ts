// Two packages that a cell gets in a form fitted to this kernel.
import { liveHost } from "../../../src/display/host";
import type { Bundle } from "../../../src/display/mime";

/** In the browser bundle these two would act on the instance that Trellium's derivations use. */
const FROM_FULL_PACKAGE = ["create", "config"];

/** mathjs takes a second to load, and its browser bundle a tenth of that. The rest loads if it is asked for. */
export function quickMathjs(load: NodeJS.Require): object {
  const bundle = load("mathjs/lib/browser/math.js");
  const inBundle = (name: string | symbol): boolean =>
    typeof name === "symbol" || name === "then" || (name in bundle && !FROM_FULL_PACKAGE.includes(name));
  return new Proxy(bundle, {
    get: (_, name) => name === "__esModule" || (inBundle(name) ? bundle : load("mathjs"))[name],
  });
}

interface TslabDisplay {
  data: Bundle;
  transient: { display_id?: string };
}

/** tslab's public module, with its `display` sending through this kernel. */
export function connectTslab(): unknown {
  const load = module.require.bind(module);
  load("tslab/dist/jupyter").lastWriteDisplayData = ({ data, transient }: TslabDisplay, update: boolean) =>
    liveHost()?.display(data, { id: transient.display_id, update });
  return load("tslab");
}
