/** The page's one loudspeaker. It does not exist until sounds have been asked for. */

import { preferences } from "./preferences.js";

/** Seconds between sounds that are asked for at once, as at the Instant pace. */
const GAP = 0.07;

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;
/** @type {Map<string, number>} when each sound last started, or will */
const starts = new Map();

/** Starts or stops the audio, to match the preference. iOS lets it start only in answer to a press. */
export function followSoundChoice() {
  if (preferences.sounds) audio ??= new AudioContext();
  // On a device with no sound it fails, and the page is simply silent.
  audio?.[preferences.sounds ? "resume" : "suspend"]().catch(() => {});
}

/**
 * Many of a kind at once are heard as one, and different kinds one after another.
 * @param {string} kind
 * @returns {number | null} when it may start, in seconds on the audio clock
 */
export function takeTurn(kind) {
  if (!audio || !preferences.sounds || document.hidden) return null;
  if (audio.currentTime < (starts.get(kind) ?? -GAP) + GAP / 2) return null;
  const at = Math.max(audio.currentTime, ...[...starts.values()].map((start) => start + GAP));
  starts.set(kind, at);
  return at;
}

/**
 * Plays noise around one pitch.
 * @param {number} at
 * @param {{hertz: number, ring: number, level: number, rise: number, fall: number}} shape `ring` is the filter's Q
 */
export function burst(at, { hertz, ring, level, rise, fall }) {
  if (!audio) return;
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    noise.copyToChannel(new Float32Array(noise.length).map(() => Math.random() * 2 - 1), 0);
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const volume = new GainNode(audio, { gain: 0 });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: ring });
  volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(level, at + rise).exponentialRampToValueAtTime(0.001, at + rise + fall);
  source.connect(volume).connect(filter).connect(audio.destination);
  source.start(at, Math.random() / 2, rise + fall);
}

// A shortcut key clicks its button, so this hears keys too.
addEventListener("click", followSoundChoice, { capture: true });
