// The page's script: what is picked and searched for, and what each click and key does.
import { putInAddress, unitInAddress } from './address.js';
import { fit, followMouse, holding, refresh, reveal, zoom } from './camera.js';
import { highlight, neighbour } from './chains.js';
import { byId, canvas, find, isShown, unfold, units, type Unit } from './elements.js';
import { copyCommand, focusPanel, foldLists, showInPanel } from './panel.js';
import { search } from './search.js';

const ZOOM_STEP = 1.3;
/** Below this scale a card cannot be read, so a larger picture opens at its start. */
const READABLE = 0.2;

let picked: Unit | null = null;
/** The one card that Tab stops at. The arrow keys lead to the others. */
let tabStop: Unit | undefined;

function setTabStop(unit: Unit | undefined): void {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = unit;
  if (unit) unit.tabIndex = 0;
}

function focusOn(unit: Unit | undefined): void {
  if (!unit) return;
  unit.focus({ preventScroll: true });
  reveal(unit);
}

/** Null while the search box is empty. */
function found(): Unit[] | null {
  const query = find.value.trim();
  const namesOf = ({ title, dataset: { id = '', key = '', aliases = '' } }: Unit) => ({
    id,
    key,
    aliases: aliases.split(' '),
    text: title,
  });
  const shownFirst = units.toSorted((a, b) => Number(isShown(b)) - Number(isShown(a)));
  return query === '' ? null : search(shownFirst, namesOf, query);
}

function showMatches(): Unit | undefined {
  const matches = found();
  const [best] = matches ?? [];
  highlight(matches, picked);
  canvas.classList.toggle('searching', matches !== null);
  const hint = best ? `. Enter opens ${best.dataset.id}${isShown(best) ? '' : ', which is merged'}` : '';
  byId('found').textContent = matches ? `${matches.length} found${hint}` : '';
  return best;
}

function applyUnfold(): void {
  canvas.classList.toggle('unfolded', unfold?.checked ?? false);
  refresh();
  if (!tabStop || !isShown(tabStop)) setTabStop(units.find(isShown));
}

function show(unit: Unit | null): void {
  if (unit && unfold && !isShown(unit)) {
    unfold.checked = true;
    applyUnfold();
    fit(READABLE);
  }
  picked?.setAttribute('aria-pressed', 'false');
  picked = unit;
  find.value = '';
  showInPanel(unit);
  showMatches();
  if (!unit) return;
  unit.setAttribute('aria-pressed', 'true');
  setTabStop(unit);
  reveal(unit);
}

function pick(unit: Unit | null): void {
  const toFocus = unit ?? picked;
  putInAddress(unit);
  show(unit);
  if (toFocus && isShown(toFocus)) focusOn(toFocus);
}

function fitView(least?: number): void {
  fit(least);
  if (picked) reveal(picked);
}

function toggleMerged(): void {
  if (picked && !isShown(picked)) pick(null);
  if (picked) holding(picked, applyUnfold);
  else {
    applyUnfold();
    fit(READABLE);
  }
  showMatches();
}

const inPanel = () => byId('panel').contains(document.activeElement);

const CLICKS: Record<string, (element: HTMLElement) => void> = {
  // During a search, a click on the picked unit is a choice of it, and not the second click that lets it go.
  '.unit': (unit) => pick(unit === picked && !found() ? null : unit),
  '.ref': ({ dataset }) => pick(byId(dataset.unit ?? '')),
  '.copy': copyCommand,
  '#close': () => pick(null),
  '#zoom-in': () => zoom(ZOOM_STEP, picked),
  '#zoom-out': () => zoom(1 / ZOOM_STEP, picked),
  '#zoom-fit': () => fitView(),
};

const KEYS: Record<string, () => void> = {
  '/': () => find.focus(),
  p: () => (inPanel() ? focusOn(tabStop) : focusPanel()),
  '+': () => zoom(ZOOM_STEP, picked),
  '=': () => zoom(ZOOM_STEP, picked),
  '-': () => zoom(1 / ZOOM_STEP, picked),
  0: () => fitView(),
};

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What a key does where it was pressed, or nothing if it is the browser's to handle. */
function actionFor({ key, target, ctrlKey, metaKey, altKey, isComposing }: KeyboardEvent): (() => void) | undefined {
  if (ctrlKey || metaKey || altKey || isComposing) return undefined;
  if (key === 'Escape') return () => (found() ? show(picked) : pick(null));
  if (target === find) {
    const [best] = found() ?? [];
    return key === 'Enter' && best ? () => pick(best) : undefined;
  }
  const [unit, direction] = [units.find((unit) => unit === target), DIRECTIONS[key]];
  return unit && direction ? () => focusOn(neighbour(unit, direction)) : KEYS[key.toLowerCase()];
}

addEventListener('click', ({ target }) => {
  for (const [selector, act] of Object.entries(CLICKS)) {
    const element = target instanceof Element && target.closest<HTMLElement>(selector);
    if (element) act(element);
  }
});
addEventListener('keydown', (event) => {
  const act = actionFor(event);
  if (!act) return;
  event.preventDefault();
  act();
});
addEventListener('popstate', () => show(unitInAddress()));
let width = innerWidth;
addEventListener('resize', () => {
  // A phone's height changes as it scrolls, and when its keyboard opens.
  if (width === innerWidth) return;
  width = innerWidth;
  refresh();
  fitView(READABLE);
});
for (const unit of units) unit.addEventListener('focus', () => setTabStop(unit));
unfold?.addEventListener('change', toggleMerged);
find.addEventListener('input', () => {
  const best = showMatches();
  if (best && isShown(best)) reveal(best);
});

history.scrollRestoration = 'manual';
followMouse();
foldLists(byId('overview'), 10);
setTabStop(units.find((unit) => unit.classList.contains('next')) ?? units.find(isShown));
fit(READABLE);
show(unitInAddress());
