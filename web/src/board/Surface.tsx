// A picture that is played on by finger, mouse or keyboard. The keys move a cursor, and act as a tap where it is.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { beginGesture, type Gesture } from "../state/edits";
import { type Box, distance, least, type Point, viewBox } from "./geometry";
import { ARROWS, nextTowards } from "./layout";
import { LARGEST_CELL_PX, listenForPinches, zoom } from "./zoom";

/** All the edits between a press and its release are one step, and none is made if the browser takes the finger. */
export interface Touches {
  /** Where the cursor can go. */
  targets: Point[];
  /** For a screen reader. */
  describe?(point: Point): string;
  onDown?(point: Point, isSecondary: boolean): void;
  onMove?(point: Point | null, isDown: boolean): void;
  /** If it gives a promise, the step lasts until that is kept, and is cancelled if the answer is false. */
  onUp?(point: Point): unknown;
  onCancel?(): void;
  /** Whether it used the key. */
  onKey?(key: string, cursor: Point): boolean;
  /** Whether Enter and Space go to `onKey`, and do not tap. */
  takesEnter?: boolean;
  /** Where the cursor is, if that is kept elsewhere, and where an arrow takes it. */
  cursor?: Point;
  onCursor?(point: Point): void;
  /** If not, a finger on the board scrolls the page. */
  drags?: boolean;
}

interface Props {
  box: Box;
  unit: number;
  label: string;
  touches?: Touches;
  /** Only the main board of a view does. */
  zooms?: boolean;
  children: ComponentChildren;
}

export function Surface({ box, unit, label, touches, zooms = false, children }: Props) {
  const cells = box.width / unit;
  const cellPx = zooms && touches ? zoom.value : null;
  const style = {
    "--proportion": box.width / box.height,
    "--widest": `${cells * LARGEST_CELL_PX}px`,
    minWidth: cellPx ? `${cells * cellPx}px` : undefined,
  };
  if (touches) return <Playable {...{ box, unit, label, touches, style, zooms }}>{children}</Playable>;
  return (
    <div class="surface">
      <svg class="board" viewBox={viewBox(box)} style={style} role="img" aria-label={label}>
        {children}
      </svg>
    </div>
  );
}

function Playable({
  box,
  unit,
  label,
  touches,
  style,
  zooms,
  children,
}: Required<Props> & { style: Record<string, string | number | undefined> }) {
  const svg = useRef<SVGSVGElement>(null);
  const gesture = useRef<Gesture | null>(null);
  useEffect(() => () => gesture.current?.end(), []);
  const resting = useSignal<Point>([box.x, box.y]);
  const usesKeys = useSignal(false);
  const cursor = () =>
    touches.cursor ?? least(touches.targets, (target) => distance(target, resting.value)) ?? resting.value;

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return [x, y];
  }

  function press(point: Point, isSecondary: boolean) {
    gesture.current = beginGesture();
    touches.onDown?.(point, isSecondary);
  }

  function release(point: Point) {
    const ending = gesture.current;
    gesture.current = null;
    const outcome = touches.onUp?.(point);
    if (outcome instanceof Promise) void outcome.then((isDone) => (isDone ? ending?.end() : ending?.cancel()));
    else ending?.end();
  }

  function onPointerDown(event: PointerEvent) {
    if (!event.isPrimary) return;
    [usesKeys.value, resting.value] = [false, pointOf(event)];
    svg.current?.setPointerCapture(event.pointerId);
    press(pointOf(event), event.button === 2);
  }

  function onPointerUp(event: PointerEvent) {
    if (!event.isPrimary || (event.pointerType === "touch" && !gesture.current)) return;
    release(pointOf(event));
    if (event.pointerType === "touch") touches.onMove?.(null, false);
  }

  function onCancel(event: PointerEvent) {
    if (event.isPrimary) interrupt();
  }

  function interrupt() {
    if (!gesture.current) return;
    gesture.current.cancel();
    gesture.current = null;
    touches.onCancel?.();
    touches.onMove?.(null, false);
  }

  const latestInterrupt = useRef(interrupt);
  latestInterrupt.current = interrupt;
  useEffect(() => {
    const [board, holder] = [svg.current, svg.current?.parentElement];
    if (zooms && board && holder)
      return listenForPinches(holder, board, box.width / unit, () => latestInterrupt.current());
  }, [zooms, box.width, unit]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      resting.value = nextTowards(touches.targets, cursor(), arrow) ?? cursor();
      touches.onMove?.(resting.value, false);
      touches.onCursor?.(resting.value);
    } else if ((event.key === "Enter" || event.key === " ") && !touches.takesEnter) {
      press(cursor(), event.shiftKey);
      release(cursor());
    } else if (!touches.onKey?.(event.key, cursor())) return;
    usesKeys.value = true;
    event.preventDefault();
  }

  return (
    <div class="surface">
      <svg
        ref={svg}
        class={touches.drags ? "board playable drags" : "board playable"}
        viewBox={viewBox(box)}
        style={style}
        role="application"
        aria-label={label}
        tabindex={0}
        onPointerDown={onPointerDown}
        onPointerMove={(event) => event.isPrimary && touches.onMove?.(pointOf(event), gesture.current !== null)}
        onPointerUp={onPointerUp}
        onPointerLeave={() => touches.onMove?.(null, false)}
        onPointerCancel={onCancel}
        onLostPointerCapture={(event) => event.target === svg.current && onCancel(event)}
        // Chrome would take a quick stroke for a fling, and then swallow the next tap to stop it.
        onTouchMove={(event) => touches.drags && event.cancelable && event.preventDefault()}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={onKeyDown}
      >
        {children}
        {usesKeys.value && !touches.cursor && (
          <circle class="cursor" cx={cursor()[0]} cy={cursor()[1]} r={0.3 * unit} stroke-width={0.07 * unit} />
        )}
      </svg>
      <span class="unseen" aria-live="polite">
        {usesKeys.value && touches.describe?.(cursor())}
      </span>
    </div>
  );
}
