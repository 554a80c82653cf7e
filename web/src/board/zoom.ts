// Zooming the board that is played or edited on: by two fingers, by Ctrl and the wheel, or by a button.

import { signal } from "@preact/signals";
import { distance, middle, type Point } from "./geometry";

/** In pixels: a cell that suits a finger, and the largest that a pinch makes. */
export const [FINGER_CELL_PX, LARGEST_CELL_PX] = [42, 104];

/** The least width of a cell on the screen, or null while the board fits its place. */
export const zoom = signal<number | null>(null);

/**
 * Lets two fingers zoom and move a board of so many cells across, in the scrolling element that holds it.
 * `interrupt` takes back what the first finger began. It returns the function that stops listening.
 */
export function listenForPinches(holder: HTMLElement, board: SVGSVGElement, cells: number, interrupt: () => void) {
  /** The point of the board that was at `from` on the screen ends up at `to`. */
  function scale(factor: number, from: Point, to: Point) {
    const before = board.getBoundingClientRect();
    const cell = Math.min((before.width * factor) / cells, LARGEST_CELL_PX);
    // The board must have its new size before it can be scrolled, so this does not wait for the view to be drawn.
    board.style.minWidth = `${cell * cells}px`;
    const after = board.getBoundingClientRect();
    const grown = after.width / before.width;
    holder.scrollBy(after.x + (from[0] - before.x) * grown - to[0], after.y + (from[1] - before.y) * grown - to[1]);
    const fits = holder.scrollWidth <= holder.clientWidth && holder.scrollHeight <= holder.clientHeight;
    if (fits && factor < 1) board.style.minWidth = "";
    zoom.value = board.style.minWidth ? cell : null;
  }

  let last: [Point, Point] | null = null;
  function onTouch(event: TouchEvent) {
    const [a, b] = Array.from(event.touches, ({ clientX, clientY }): Point => [clientX, clientY]);
    if (a && b) {
      if (event.cancelable) event.preventDefault();
      if (last) scale(distance(a, b) / (distance(...last) || 1), middle(last), middle([a, b]));
      else interrupt();
    }
    last = a && b ? [a, b] : null;
  }

  function onWheel(event: WheelEvent) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const at: Point = [event.clientX, event.clientY];
    scale(Math.exp(-event.deltaY / 400), at, at);
  }

  const listening = new AbortController();
  const options = { passive: false, signal: listening.signal };
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
    holder.addEventListener(type, onTouch, options);
  }
  holder.addEventListener("wheel", onWheel, options);
  return () => listening.abort();
}
