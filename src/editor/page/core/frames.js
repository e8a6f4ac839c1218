// Draws at most once a frame. A step of a camera's drag waits a moment for its view, which would else queue behind a frame that
// shows next to nothing new.

import { state, watch } from "./state.js";
import { isLooking, isRebuilding } from "./sync.js";

const PATIENCE_MILLISECONDS = 50;

/** @type {(() => void)[]} */
const painters = [];
let [frame, timer, shown] = [0, 0, state.sight];

/** Calls `painter` in the frame after any change. @param {() => void} painter */
export function onFrame(painter) {
  painters.push(painter);
}

export const isFrameDue = () => frame !== 0 || timer !== 0;

function schedule() {
  frame ||= requestAnimationFrame(() => {
    clearTimeout(timer);
    [frame, timer, shown] = [0, 0, state.sight];
    painters.forEach((painter) => painter());
  });
}

watch(() => {
  if (state.trial && !isRebuilding() && isLooking() && state.sight === shown)
    timer ||= window.setTimeout(schedule, PATIENCE_MILLISECONDS);
  else schedule();
});
