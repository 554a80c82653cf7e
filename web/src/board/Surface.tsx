// A picture that is played on by finger, mouse or keyboard. The keys move a cursor, and act as a tap where it is.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { beginGesture, type Gesture } from "../state/edits";
import { type Box, distance, least, type Point, viewBox } from "./geometry";
import { nextTowards } from "./layout";

/** The size of a cell on the screen: at most, and when a large board is zoomed for a finger. */
const [LARGEST_CELL_PX, ZOOMED_CELL_PX] = [104, 42];

const ARROWS: Record<string, Point> = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export const isZoomed = signal(false);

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
  /** If not, a finger on the board scrolls the page. */
  drags?: boolean;
}

interface Props {
  box: Box;
  unit: number;
  label: string;
  touches?: Touches;
  children: ComponentChildren;
}

export function Surface({ box, unit, label, touches, children }: Props) {
  const cells = box.width / unit;
  const zoomed = isZoomed.value && touches !== undefined;
  const style = {
    "--proportion": box.width / box.height,
    "--widest": `${cells * LARGEST_CELL_PX}px`,
    minWidth: zoomed ? `${cells * ZOOMED_CELL_PX}px` : undefined,
  };
  if (touches) return <Playable {...{ box, unit, label, touches, style, zoomed }}>{children}</Playable>;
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
  zoomed,
  children,
}: Required<Props> & { style: Record<string, string | number | undefined>; zoomed: boolean }) {
  const svg = useRef<SVGSVGElement>(null);
  const gesture = useRef<Gesture | null>(null);
  useEffect(() => () => gesture.current?.end(), []);
  const resting = useSignal<Point>([box.x, box.y]);
  const usesKeys = useSignal(false);
  const cursor = () => least(touches.targets, (target) => distance(target, resting.value)) ?? resting.value;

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
    if (!event.isPrimary) return;
    release(pointOf(event));
    if (event.pointerType === "touch") touches.onMove?.(null, false);
  }

  function onCancel(event: PointerEvent) {
    if (!event.isPrimary || !gesture.current) return;
    gesture.current.cancel();
    gesture.current = null;
    touches.onCancel?.();
    touches.onMove?.(null, false);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      resting.value = nextTowards(touches.targets, cursor(), arrow) ?? cursor();
      touches.onMove?.(resting.value, false);
    } else if (event.key === "Enter" || event.key === " ") {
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
        class={touches.drags && !zoomed ? "board playable drags" : "board playable"}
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
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={onKeyDown}
      >
        {children}
        {usesKeys.value && (
          <circle class="cursor" cx={cursor()[0]} cy={cursor()[1]} r={0.3 * unit} stroke-width={0.07 * unit} />
        )}
      </svg>
      <span class="unseen" aria-live="polite">
        {usesKeys.value && touches.describe?.(cursor())}
      </span>
    </div>
  );
}
