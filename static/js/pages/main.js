// What every page does: send the outbox, and get the device ready for a hall with no network.
import { moveEarlierTaps } from "../outbox/earlier.js";
import { startNotice } from "../outbox/notice.js";
import { send } from "../outbox/outbox.js";
import { offerToInstall } from "./install.js";
import { startKeeping } from "./keeping.js";
import { startSharing } from "./sharing.js";
import { startSourcesSwitch } from "./sources.js";

// Safari has popovers from version 17 on.
const POLYFILL = "../../vendor/popover-polyfill/popover.min.js";
if (!("popover" in HTMLElement.prototype)) import(POLYFILL);

startSourcesSwitch();
startSharing();
moveEarlierTaps();
startNotice();
// The page's own module comes next, and may want to hear the answers.
setTimeout(send);
startKeeping();
offerToInstall();
