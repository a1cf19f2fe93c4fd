// Which part of the picture is in view, and how large. The viewport scrolls, so scroll bars and touch need no code.
import { byId, canvas, isList, picture, viewport, type Unit } from './elements.js';

const [MIN_SCALE, MAX_SCALE] = [0.01, 2];
const [NEAR, MIDWAY, FAR] = [0.8, 0.55, 0.2];
/** The least scale of each distance. Text keeps a least size, so a card that is further away says less. */
const DISTANCES = [
  ['near', NEAR],
  ['midway', MIDWAY],
  ['far', FAR],
] as const;
const MARGIN = 12;
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 5;

interface Point {
  x: number;
  y: number;
}

let scale = 1;

function centreOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function setScale(wanted: number): void {
  scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, wanted));
  const { width, height } = picture();
  const { style } = byId('sizer');
  style.setProperty('--scale', String(scale));
  style.setProperty('--width', `${width.baseVal.value * scale}px`);
  style.setProperty('--height', `${height.baseVal.value * scale}px`);
  canvas.dataset.distance = isList() ? 'near' : (DISTANCES.find(([, least]) => scale >= least)?.[0] ?? 'remote');
}

/** Measures again, after the picture or the window has changed. */
export const refresh = (): void => setScale(scale);

export function reveal(unit: Unit): void {
  const [card, frame] = [unit.getBoundingClientRect(), viewport.getBoundingClientRect()];
  const outside =
    card.right < frame.left || card.left > frame.right || card.bottom < frame.top || card.top > frame.bottom;
  const place = outside && !isList() ? 'center' : 'nearest';
  unit.scrollIntoView({ block: place, inline: place });
}

/** Makes a change that moves a unit, and scrolls so that it seems to stay. */
export function holding(unit: Unit, change: () => void): void {
  const before = centreOf(unit);
  change();
  const after = centreOf(unit);
  viewport.scrollBy(after.x - before.x, after.y - before.y);
  reveal(unit);
}

function zoomAt({ x, y }: Point, factor: number): void {
  const [before, oldScale] = [canvas.getBoundingClientRect(), scale];
  setScale(scale * factor);
  const [after, grown] = [canvas.getBoundingClientRect(), scale / oldScale];
  viewport.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

/** Zooms about a unit, or else about the middle of the view. */
export function zoom(factor: number, unit: Unit | null): void {
  if (unit) holding(unit, () => setScale(scale * factor));
  else zoomAt(centreOf(viewport), factor);
}

function wholeScale(): number {
  const { width, height } = picture();
  const { clientWidth, clientHeight } = viewport;
  return Math.min(
    1,
    (clientWidth - 2 * MARGIN) / width.baseVal.value,
    (clientHeight - 2 * MARGIN) / height.baseVal.value,
  );
}

/** Shows the picture in the middle, or its start where it is larger than the view. */
export function fit(wanted = wholeScale()): void {
  setScale(wanted);
  const [width, height] = [picture().width.baseVal.value, picture().height.baseVal.value];
  const [corner, frame] = [canvas.getBoundingClientRect(), viewport.getBoundingClientRect()];
  viewport.scrollBy(
    corner.x - frame.x - Math.max(MARGIN, (viewport.clientWidth - width * scale) / 2),
    corner.y - frame.y - Math.max(MARGIN, (viewport.clientHeight - height * scale) / 2),
  );
}

/** Shows the whole picture if its names can then be read, and otherwise whole cards around a unit. */
export function fitReadably(around: Unit | undefined): void {
  const whole = wholeScale();
  fit(whole >= MIDWAY ? whole : NEAR);
  if (around && !isList()) reveal(around);
}

function dragFrom(press: PointerEvent): void {
  const { scrollLeft, scrollTop } = viewport;
  const drag = new AbortController();
  const follow = ({ clientX, clientY }: PointerEvent) => {
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    if (!viewport.hasPointerCapture(press.pointerId) && Math.hypot(x, y) < DRAG_PIXELS) return;
    // The click that ends a drag then goes to the viewport, and not to the card under it.
    viewport.setPointerCapture(press.pointerId);
    viewport.scrollTo(scrollLeft - x, scrollTop - y);
  };
  addEventListener('pointermove', follow, { signal: drag.signal });
  for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => drag.abort(), { signal: drag.signal });
}

function zoomByWheel(event: WheelEvent): void {
  if (isList() || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  zoomAt({ x: event.clientX, y: event.clientY }, Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150));
}

export function followMouse(): void {
  viewport.addEventListener('wheel', zoomByWheel, { passive: false });
  // The viewport's own presses are on its scroll bars.
  byId('sizer').addEventListener('pointerdown', (press) => {
    if (press.pointerType === 'mouse' && press.button === 0 && !isList()) dragFrom(press);
  });
}
