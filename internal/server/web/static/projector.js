// @ts-check
// Scrolls the projector view by itself, if its board is higher than the screen.

/**
 * Rests at the top, moves down slowly, rests at the bottom, and starts again. It stands still during the reveal,
 * when the page follows the revealed cell.
 * @param {HTMLElement} board
 */
function scrollProjector(board) {
  const topRestMillis = 8000;
  const restMillis = 4000;
  const millisPerScreen = 25000;
  /** The browser rounds scrollTop, which would lose a step of less than a pixel. */
  let position = 0;
  let restUntil = performance.now() + topRestMillis;
  let previous = performance.now();

  /** @param {number} now */
  function step(now) {
    requestAnimationFrame(step);
    // A hidden tab gets no frames, and must not make up for them.
    const elapsed = Math.min(now - previous, 100);
    previous = now;
    const bottom = board.scrollHeight - board.clientHeight;
    const movedByOthers = Math.abs(board.scrollTop - position) > 2;
    if (movedByOthers || document.getElementById("picked")) {
      position = board.scrollTop;
      restUntil = now + restMillis;
    }
    if (now < restUntil) return;
    if (position >= bottom) {
      position = 0;
      restUntil = now + topRestMillis;
    } else {
      position = Math.min(position + board.clientHeight * elapsed / millisPerScreen, bottom);
      if (position === bottom) restUntil = now + restMillis;
    }
    board.scrollTop = position;
  }
  requestAnimationFrame(step);
}

for (const board of document.querySelectorAll(".projector #board")) scrollProjector(/** @type {HTMLElement} */ (board));
