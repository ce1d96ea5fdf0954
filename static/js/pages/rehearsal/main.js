/** "Try it": the real projector and one phone, on a single socket whose room is never stored. */

import { askFirst } from "../../components/confirm.js";
import { RoomFrame } from "../../components/room-frame.js";
import { onClickerKeys } from "../../components/room/framed.js";
import { Connection } from "../../lib/connection.js";
import { element, find, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { setUpReport } from "./report.js";
import { setUpScript } from "./script.js";

/** @import { Reply as RoomReply, RoomView } from "webapp/classroom/room/messages.py" */
/** @import { Begun, Halted, Message, Reply } from "webapp/web/sockets/rehearsing.py" */
/** @import { Link } from "../../lib/connection.js" */

const NEWS_MS = 6000;

const main = find(".rehearsal");
const socket = `/api/page/lessons/${main.dataset.key}/try/socket`;
const query = new URLSearchParams(location.search);
/** A reload and a new line both start from here, so the address keeps it. */
let place = { at: query.get("step") ?? "", phoneless: query.get("phones") === "no" };
/** @type {RoomView | null} */
let room = null;
let newsTimer = 0;

const paths = { socket, page: location.pathname };
keepPlace(place);
/** @type {Connection<Message, Reply>} */
const connection = new Connection(paths, receive, showLink, { nowOrNever: true });
const send = (/** @type {object} */ request) => /** @type {Promise<RoomReply>} */ (connection.send(request));
const projector = new RoomFrame(find("[data-screen=projector]", main), { send, onReady: () => document.activeElement === document.body && projector.focus() });
const phone = new RoomFrame(find("[data-screen=phone]", main), { send: (request) => send({ ...request, phone: true }), onPress: (name) => projector.press(name) });
const script = setUpScript(main, jump);
const showReport = setUpReport(main, async () => {
  const reply = await connection.send({ action: "report" });
  if (reply.type === "refused") tell(reply.message);
  return reply.type === "reported" ? reply.page : null;
});

onClickerKeys((name) => projector.press(name), (focused) => !focused.closest(".rehearsal-report") && main.dataset.state === "running");
pressesOnce(find("[name=go-on]", main), () => ask({ action: "begin", ...place }));
pressesOnce(find("[name=again]", main), async () => {
  const warning = { question: _("Start the rehearsal again?"), detail: _("The answers so far are dropped."), yes: _("Start it again") };
  if (room?.phase === "running" && !(await askFirst(warning))) return;
  if (await ask({ action: "begin", phoneless: place.phoneless })) find("[name=again]", main).blur();
});

/** @param {Message} message */
function receive(message) {
  if (message.type === "begun") begin(message);
  else if (message.type === "halted") halt(message);
  else if (message.type === "room" && message.front) showRoom(message);
  else if (message.type === "room" || message.type === "you") phone.show(message);
}

/** @param {Begun} begun */
function begin({ title, steps }) {
  if (main.dataset.state !== "loading") for (const frame of [projector, phone]) frame.startAfresh();
  main.dataset.state = "running";
  find(".halted", main).hidden = true;
  setText(find("h1", main), title);
  script.begin(steps);
  showReport(false);
}

/** @param {Halted} halted */
function halt({ reason, faults }) {
  main.dataset.state = "halted";
  find(".halted", main).hidden = false;
  find(".halted ul", main).replaceChildren(...faults.map((fault) => element("li", fault)));
  setText(find(".halted h2", main), reason);
  find(".halted h2", main).focus();
  showReport(false);
}

/** @param {RoomView} shown */
function showRoom(shown) {
  projector.show((room = shown));
  const [at, phoneless] = [script.show(shown)?.id ?? "", shown.switches.phoneless];
  if (at !== place.at || phoneless !== place.phoneless) keepPlace({ at, phoneless });
  showReport(shown.phase === "ended");
}

/** @param {{at: string, phoneless: boolean}} reached */
function keepPlace(reached) {
  place = reached;
  const address = new URL(location.href);
  for (const [name, value] of Object.entries({ step: place.at, phones: place.phoneless ? "no" : "" })) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  paths.socket = socket + address.search;
  /** @type {HTMLAnchorElement} */ (find("[data-back]", main)).hash = place.at;
}

/** @param {Link} link */
function showLink(link) {
  if (link === "gone") location.reload();
  for (const frame of [projector, phone]) frame.showLink(link);
  // While the frames are on show, they say it themselves.
  if (link !== "online") tell(main.dataset.state === "running" ? "" : _("No connection. Reconnecting…"), true);
  else tell(room && place.at ? _("The connection is back. The rehearsal starts afresh at this step.") : "");
}

/** @type {(step: number, byPointer: boolean) => Promise<void>} */
async function jump(step, byPointer) {
  if (room?.phase === "ended" && !(await ask({ action: "reopen" }))) return;
  // With the keyboard, the list keeps the focus, or the arrows could never get past the next step.
  if ((await ask({ action: "go", step })) && byPointer) projector.focus();
}

/** @param {object} request */
async function ask(request) {
  const reply = await send(request);
  if (reply.type === "refused") tell(reply.message);
  return reply.type !== "refused";
}

/** @type {(news: string, lasts?: boolean) => void} */
function tell(news, lasts = false) {
  clearTimeout(newsTimer);
  setText(find(".rehearsal-news", main), news);
  if (news && !lasts) newsTimer = setTimeout(() => tell(""), NEWS_MS);
}
