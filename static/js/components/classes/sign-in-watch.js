/** On a shared tablet, a student may leave in another tab. A page that is theirs then loads again. */

/** @import { SignedIn } from "webapp/web/pages/work/overview.py" */

/** @param {() => Promise<boolean>} hasLeft asks the server */
export function watchSignIn(hasLeft) {
  const look = async () => (await hasLeft().catch(() => false)) && location.reload();
  // Signing in or out always ends on a new page, which tells the others to look.
  const channel = new BroadcastChannel("sign-in");
  channel.postMessage("look");
  channel.addEventListener("message", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    // Back has brought the page up as it was left. The line may be slow, so it is hidden first.
    document.body.replaceChildren();
    location.reload();
  });
}

/** @param {HTMLElement} page lists the members for whom it was made in data-signed-in */
export function watchMembers(page) {
  watchSignIn(async () => {
    /** @type {SignedIn} */
    const { members } = await (await fetch("/api/page/work/who")).json();
    return members.join(" ") !== page.dataset.signedIn;
  });
}
