/** The Share button and its dialog, in templates/lessons/share.html. */

import { post } from "../lib/api.js";
import { setUpCopying } from "../lib/clipboard.js";
import { element, find, findAll, setText, showLine } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { pressesOnce, pressGuard } from "../lib/once.js";

/** @import { Sharing, StudyLink } from "webapp/web/pages/lessons/sharing.py" */

/** @param {HTMLElement} place holds the template, which is empty for a lesson that cannot be shared */
export function setUpSharing(place) {
  const [opener] = findAll(".share-lesson", place);
  if (!opener) return;
  const dialog = /** @type {HTMLDialogElement} */ (find(".lesson-sharing", place));
  // A built-in lesson has none, as its link always works.
  const [switcher] = findAll(".switch-sharing", dialog);
  const showLinks = setUpLinks(dialog);
  const isShared = () => opener.dataset.shared === "true";

  /** @param {boolean | null} shared null only looks */
  async function ask(shared) {
    try {
      show(await post(opener.dataset.address ?? "", { shared }));
    } catch (error) {
      showLine(find("[role=alert]", dialog), error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {Sharing} sharing */
  function show({ is_shared: shared, path, links, warning }) {
    showLine(find("[role=alert]", dialog), "");
    showLine(find(".unreachable", dialog), warning ?? "");
    showLinks(links);
    find(".as-learner", dialog).setAttribute("href", path);
    find(".while-shared", dialog).hidden = !shared;
    const stopped = _("The lesson is private, and its link opens nothing. If you share it again, the same link works, and learners go on where they were.");
    setText(find(".while-private", dialog), shared ? "" : stopped);
    if (!switcher) return;
    showLine(switcher, shared ? _("Stop sharing") : _("Share again"));
    opener.dataset.shared = String(shared);
    setText(opener, shared ? _("Shared") : _("Share"));
  }

  const [opensOnce, switchesOnce] = [pressGuard(), pressGuard()];
  opener.addEventListener("click", () =>
    opensOnce(async () => {
      if (!isShared()) setText(find(".while-private", dialog), "");
      await ask(isShared() ? null : true);
      dialog.showModal();
      find("h2", dialog).focus();
    }),
  );
  switcher?.addEventListener("click", () => switchesOnce(() => ask(!isShared())));
  pressesOnce(find(".close-sharing", dialog), () => dialog.close());
}

/**
 * @param {HTMLElement} dialog
 * @returns {(links: StudyLink[]) => void}
 */
function setUpLinks(dialog) {
  const field = /** @type {HTMLInputElement} */ (find("input", dialog));
  const network = /** @type {HTMLSelectElement} */ (find("select", dialog));
  /** @type {StudyLink[]} */
  let offered = [];

  function showChosen() {
    const { address, qr } = offered[network.selectedIndex];
    field.value = address;
    find(".study-qr", dialog).innerHTML = qr;
    setText(find(".copied", dialog), "");
  }

  setUpCopying(field, find(".copy-link", dialog), find(".copied", dialog));
  network.addEventListener("change", showChosen);
  return (links) => {
    const chosen = network.value;
    offered = links;
    network.replaceChildren(...links.map((link) => element("option", link.network, { selected: link.network === chosen })));
    find(".study-network", dialog).hidden = links.length < 2;
    showChosen();
  };
}
