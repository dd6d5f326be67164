// The OLED's pixels and the buzzer's sound.

import { $ } from "./companion/dom.js";

const LIT = [190, 232, 255, 255];
const PITCH = 2300; // Hz, as a small active buzzer
const LOUDNESS = 0.02;

export function showOled(base64) {
  const bytes = atob(base64);
  const picture = new ImageData(128, 64);
  for (let pixel = 0; pixel < 128 * 64; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (128 >> (pixel & 7))) picture.data.set(LIT, pixel * 4);
  }
  $("#oled").getContext("2d").putImageData(picture, 0, 0);
}

let volume;

// A browser allows sound only after a click or a key.
function startSound() {
  if (volume || navigator.userActivation?.isActive === false) return;
  const context = new AudioContext();
  const tone = new OscillatorNode(context, { type: "square", frequency: PITCH });
  volume = new GainNode(context, { gain: 0 });
  tone.connect(volume).connect(context.destination);
  tone.start();
}
addEventListener("pointerup", startSound);
addEventListener("keydown", startSound);

export function showBuzzer(on) {
  $("#buzzer").classList.toggle("on", on);
  const audible = on && $("#sound").checked && !document.hidden;
  volume?.gain.setTargetAtTime(audible ? LOUDNESS : 0, volume.context.currentTime, 0.002);
}
