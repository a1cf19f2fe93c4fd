// The page's script: what is picked and searched for, and what each click and key does.
import { putInAddress, unitInAddress, type Place } from './address.js';
import { showAges } from './ages.js';
import { fit, fitReadably, followMouse, holding, refresh, reveal, zoom } from './camera.js';
import { highlight, neighbour } from './chains.js';
import { byId, canvas, find, isDrawn, isList, isMerged, isShown, unfold, units, type Unit } from './elements.js';
import { copyCommand, focusPanel, foldLists, showInPanel, showResults } from './panel.js';
import { search } from './search.js';

const ZOOM_STEP = 1.3;

let picked: Unit | null = null;
/** The card, or the name in the overview, that the reader returns to when the explanation closes. */
let opener: HTMLElement | null = null;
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
  showResults(matches);
  canvas.classList.toggle('searching', matches !== null);
  const hint = best ? `. Enter opens ${best.dataset.id}${isMerged(best) ? ', which is merged' : ''}` : '';
  byId('found').textContent = matches ? `${matches.length} found${hint}` : '';
  return best;
}

function applyUnfold(): void {
  canvas.classList.toggle('unfolded', unfold?.checked ?? false);
  refresh();
  if (!tabStop || !isShown(tabStop)) setTabStop(units.find(isShown));
}

/** Shows a unit's explanation. With `follow`, the picture or the list also moves to the unit. */
function show(unit: Unit | null, follow = true): void {
  if (unit && unfold && follow && isDrawn(unit) && !isShown(unit)) {
    unfold.checked = true;
    applyUnfold();
    fitReadably(unit);
  }
  picked?.setAttribute('aria-pressed', 'false');
  picked = unit;
  find.value = '';
  showInPanel(unit);
  showMatches();
  unit?.setAttribute('aria-pressed', 'true');
  if (!unit || !isShown(unit)) return;
  setTabStop(unit);
  if (follow) reveal(unit);
}

/** @param link The name in the panel that was clicked. */
function pick(unit: Unit, link?: HTMLElement): void {
  // In a list, the explanation opens over the place that the reader is at.
  const follow = !(link && isList());
  if (!link?.closest('#about')) opener = link?.closest('#overview') ? link : unit;
  putInAddress(unit);
  show(unit, follow);
  if (follow && isShown(unit)) focusOn(unit);
  else focusPanel();
}

function unpick(): void {
  if (!picked) return;
  const back = opener ?? picked;
  putInAddress(null);
  show(null);
  if (!units.includes(back)) back.focus();
  else if (isShown(back)) focusOn(back);
  else focusPanel();
}

function goBack(place: Place | null): void {
  show(unitInAddress(), !(place && isList()));
  if (!place) return;
  byId('about').scrollTo(0, place.explanation);
  if (!isList()) return;
  find.value = place.query;
  showMatches();
  scrollTo(0, place.page);
}

function fitWhole(): void {
  fit();
  if (picked) reveal(picked);
}

function toggleMerged(): void {
  if (picked && isDrawn(picked) && !isShown(picked)) unpick();
  if (picked && isShown(picked)) holding(picked, applyUnfold);
  else {
    applyUnfold();
    // The last of the merged units stand beside the first wave.
    fitReadably(units.findLast((unit) => isMerged(unit) && isShown(unit)) ?? tabStop);
  }
  showMatches();
}

const zoomBy = (factor: number) => zoom(factor, picked && isShown(picked) ? picked : null);

const inPanel = () => byId('panel').contains(document.activeElement);

const CLICKS: Record<string, (element: HTMLElement) => void> = {
  // During a search, a click on the picked unit is a choice of it, and not the second click that lets it go.
  '.unit': (unit) => (unit === picked && !found() ? unpick() : pick(unit)),
  '.ref': (link) => pick(byId(link.dataset.unit ?? ''), link),
  '.copy': copyCommand,
  '#close': unpick,
  '#zoom-in': () => zoomBy(ZOOM_STEP),
  '#zoom-out': () => zoomBy(1 / ZOOM_STEP),
  '#zoom-fit': fitWhole,
};

const KEYS: Record<string, () => void> = {
  '/': () => find.focus(),
  p: () => (inPanel() ? focusOn(tabStop) : focusPanel()),
  '+': () => zoomBy(ZOOM_STEP),
  '=': () => zoomBy(ZOOM_STEP),
  '-': () => zoomBy(1 / ZOOM_STEP),
  0: fitWhole,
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
  if (key === 'Escape') return () => (found() ? show(picked) : unpick());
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
addEventListener('popstate', ({ state }) => goBack(state));
let width = innerWidth;
addEventListener('resize', () => {
  // A phone's height changes as it scrolls, and when its keyboard opens.
  if (width === innerWidth) return;
  width = innerWidth;
  fitReadably(tabStop);
});
for (const unit of units) unit.addEventListener('focus', () => setTabStop(unit));
unfold?.addEventListener('change', toggleMerged);
find.addEventListener('input', () => {
  const best = showMatches();
  if (best && isShown(best)) reveal(best);
});

history.scrollRestoration = 'manual';
followMouse();
showAges();
foldLists(byId('overview'), 10);
setTabStop(units.find((unit) => unit.classList.contains('next')) ?? units.find(isShown));
fitReadably(tabStop);
show(unitInAddress());
