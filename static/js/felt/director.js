/** Draws views on the felt in templates/parts/felt.html, and plays steps on it one after another. */

import { _ } from "../language.js";
import { showCount } from "./count.js";
import { announce, printRules, showFurniture } from "./furniture.js";
import { holeCard, labelHands, layHands, markHand, splitHand } from "./hands.js";
import * as motion from "./motion.js";
import { describe, say } from "./narration.js";
import { labelOthers, layOthers, markOther, splitOther } from "./others.js";

/** @import { Scene, Step, View } from "../table/types.js" */

/** @param {View} view */
export function showView(view) {
  layCards(view);
  showFigures(view);
  markTurn(view, view.turn);
  printRules(view.rules, view.staged);
}

/**
 * @param {View} before what the felt shows now
 * @param {Step[]} steps
 */
export async function playSteps(before, steps) {
  /** @type {Scene} */
  let scene = before;
  for (const step of steps) {
    const previous = scene;
    scene = sceneAfter(scene, step);
    await move(step, scene, previous);
    const droppedAces = showFigures(scene);
    say(describe(step, scene));
    if (droppedAces.length) say(_("An ace drops from 11 to 1."));
    await Promise.all(droppedAces.map(motion.dropAce));
    // The dealer's reason needs time to be read before the card that it explains.
    if (step.dealer?.reasons.length && step.kind !== "peek") await motion.pause(380);
  }
}

/** @type {(scene: Scene, step: Step) => Scene} */
export const sceneAfter = (scene, step) => ({
  you: scene.you,
  seats: scene.seats.map((seat, index) => step.seats[index] ?? seat),
  dealer: step.dealer ?? scene.dealer,
  shoe: step.shoe ?? scene.shoe,
  count: step.count ?? scene.count,
});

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
      markTurn(scene, null);
      return motion.turnOver(holeCard(), () => layCards(scene));
    case "peek":
      return motion.peek(holeCard());
    case "shuffle":
    case "refill":
      return shuffle(shuffleNews(step.kind, previous));
    case "card":
      if (step.hand !== null) markTurn(scene, step);
      return motion.rearrange(() => layCards(scene));
    case "split":
      return motion.rearrange(() => {
        if (step.seat === scene.you) splitHand(step.hand ?? 0);
        else splitOther(step.seat ?? 0, step.hand ?? 0);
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
function layCards(scene) {
  layHands(scene);
  layOthers(scene);
}

/**
 * @param {Scene} scene
 * @param {{seat: number | null, hand: number | null} | null} turn
 */
function markTurn({ you }, turn) {
  markHand(turn?.seat === you ? turn.hand : null);
  markOther(turn?.seat ?? null);
}

/** @param {Scene} scene */
function showFigures(scene) {
  labelOthers(scene);
  showCount(scene);
  showFurniture(scene);
  return labelHands(scene);
}
