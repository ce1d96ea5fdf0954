/** Draws views on the felt in templates/parts/felt.html, and plays steps on it one after another. */

import { _ } from "../language.js";
import { showCount } from "./count.js";
import { announce, printRules, showFurniture } from "./furniture.js";
import { holeCard, labelHands, layCards, markTurn, splitHand } from "./hands.js";
import * as motion from "./motion.js";
import { describe, say } from "./narration.js";

/** @import { Scene, Step, View } from "../table/types.js" */

/** @type {(view: View) => Scene} */
const sceneOf = (view) => ({ ...view, seat: view.seats[view.you] });

/** @param {View} view */
export function showView(view) {
  layCards(sceneOf(view));
  showFigures(sceneOf(view));
  markTurn(view.turn?.seat === view.you ? view.turn.hand : null);
  printRules(view.rules, view.staged);
}

/**
 * @param {View} before what the felt shows now
 * @param {Step[]} steps
 */
export async function playSteps(before, steps) {
  let scene = sceneOf(before);
  for (const step of steps) {
    const previous = scene;
    scene = {
      seat: step.seats[before.you] ?? scene.seat,
      dealer: step.dealer ?? scene.dealer,
      shoe: step.shoe ?? scene.shoe,
      count: step.count ?? scene.count,
    };
    await move(step, scene, previous);
    const droppedAces = showFigures(scene);
    say(describe(step, scene));
    if (droppedAces.length) say(_("An ace drops from 11 to 1."));
    await Promise.all(droppedAces.map(motion.dropAce));
    // The dealer's reason needs time to be read before the card that it explains.
    if (step.dealer?.reasons.length && step.kind !== "peek") await motion.pause(380);
  }
}

/**
 * @param {Step} step
 * @param {Scene} scene
 * @param {Scene} previous
 */
async function move(step, scene, previous) {
  switch (step.kind) {
    case "clear":
      announce("");
      await motion.sweepToTray();
      return layCards(scene);
    case "hole":
      markTurn(null);
      return motion.turnOver(holeCard(), () => layCards(scene));
    case "peek":
      return motion.peek(holeCard());
    case "shuffle":
    case "refill":
      return shuffle(shuffleNews(step.kind, previous));
    case "card":
      if (step.hand !== null) markTurn(step.hand);
      return motion.rearrange(() => layCards(scene));
    case "split":
      return motion.rearrange(() => {
        splitHand(step.hand ?? 0);
        layCards(scene);
      });
  }
}

/**
 * @param {"shuffle" | "refill"} kind
 * @param {Scene} previous
 */
function shuffleNews(kind, { dealer, shoe }) {
  if (kind === "refill") return _("The shoe ran out, so the used cards are shuffled. The count starts again.");
  if (!dealer.cards.length || shoe.cut === shoe.size) return _("A new shoe is shuffled. The count starts again.");
  return _("Past the cut card: the shoe is shuffled. The count starts again.");
}

/** @param {string} news */
async function shuffle(news) {
  announce(news);
  say(news);
  await motion.pause(700);
  await motion.riffle();
}

/** @param {Scene} scene */
function showFigures(scene) {
  showCount(scene);
  showFurniture(scene);
  return labelHands(scene);
}
