// Offers to put Muster on the home screen, where Safari does not clear its storage after a week.
import { byId, maybe } from "../common/dom.js";

const DECLINED = "muster-install-declined";

export function offerToInstall() {
  const offer = maybe("install");
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (!offer || isInstalled || !isSecureContext || localStorage.getItem(DECLINED)) return;
  offer.hidden = false;
  const close = () => {
    localStorage.setItem(DECLINED, "1");
    offer.hidden = true;
  };
  byId("install-never").addEventListener("click", close);
  addEventListener("appinstalled", close);
  // Only some browsers let a page ask.
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    byId("install-by-menu").hidden = true;
    byId("install-now").hidden = false;
    byId("install-now").onclick = () => /** @type {Event & {prompt(): void}} */ (event).prompt();
  });
}
