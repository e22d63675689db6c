// The script of a page whose cells don't run. From a file, a browser would open the notebook and not save it.
import { saveAs } from "./elements";
import { part, settings } from "./parts";

const link = document.querySelector<HTMLAnchorElement>(".formats [download]");
link?.addEventListener("click", async (event) => {
  if (location.protocol !== "file:") return;
  event.preventDefault();
  saveAs(link.download, await part<string>(String(settings.notebook)));
});
