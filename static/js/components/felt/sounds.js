/** Quiet sounds for cards and chips. Each is made of bursts of noise, so there is no file to load. */

import { burst, takeTurn } from "../../lib/audio.js";

/** No two cards or chips sound quite the same. @param {number} value */
const about = (value) => value * (0.92 + Math.random() * 0.16);

/** Paper that slides. @type {(at: number, hertz: number, seconds: number) => void} */
const brush = (at, hertz, seconds) => burst(at, { hertz: about(hertz), ring: 1.2, level: 0.16, rise: seconds * 0.3, fall: seconds });

/** Paper that lands. @type {(at: number, hertz: number) => void} */
const pat = (at, hertz) => burst(at, { hertz: about(hertz), ring: 1.5, level: 0.3, rise: 0.002, fall: 0.04 });

/** Clay on clay, which rings briefly at two pitches. @param {number} at */
function click(at) {
  for (const hertz of [2600, 4700]) burst(at, { hertz: about(hertz), ring: 14, level: 0.6, rise: 0.001, fall: 0.04 });
}

/** @satisfies {Record<string, (at: number) => void>} */
const SOUNDS = {
  card(at) {
    brush(at, 2400, 0.11);
    pat(at + 0.08, 700);
  },
  flip(at) {
    brush(at, 3200, 0.04);
    pat(at + 0.04, 1400);
  },
  chip: click,
  chips(at) {
    for (const after of [0, 0.06, 0.11, 0.18]) click(at + about(after));
  },
  sweep: (at) => brush(at, 1300, 0.3),
  shuffle(at) {
    for (let card = 0; card < 18; card += 1) brush(at + card * 0.03 + about(0.02), 2000 + card * 50, 0.035);
    brush(at + 0.6, 1600, 0.2);
  },
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  const at = takeTurn(name);
  if (at !== null) SOUNDS[name](at);
}
