// The page's script. `npm run generate` bundles it into generated/assets.js.
const byId = <T extends Element = HTMLElement>(id = '') => document.getElementById(id) as Element as T;
const [viewport, sizer, canvas, panel] = [byId('viewport'), byId('sizer'), byId('canvas'), byId('panel')];
const find = byId<HTMLInputElement>('find');
const unfold = document.querySelector<HTMLInputElement>('#unfold');
const units = [...canvas.querySelectorAll<HTMLElement>('.unit')];
type Unit = HTMLElement;
type End = 'from' | 'to';
let picked: Unit | null = null;
let scale = 1;

const view = () => byId<SVGSVGElement>(unfold?.checked ? 'view-all' : 'view-open');
const viewSize = () => [view().width.baseVal.value, view().height.baseVal.value] as const;
const isShown = (unit: Unit) => unfold?.checked || !unit.classList.contains('merged');
const arrows = () => [...view().querySelectorAll<SVGElement>('.arrow')];

/** Zooms about a point of the viewport. */
function zoom(wanted: number, x = viewport.clientWidth / 2, y = viewport.clientHeight / 2) {
  const frame = viewport.getBoundingClientRect();
  const before = canvas.getBoundingClientRect();
  const [atX, atY] = [(frame.left + x - before.left) / scale, (frame.top + y - before.top) / scale];
  const [width, height] = viewSize();
  scale = Math.min(2, Math.max(0.08, wanted));
  canvas.style.setProperty('--scale', String(scale));
  canvas.classList.toggle('midway', scale >= 0.45 && scale < 0.75);
  canvas.classList.toggle('far', scale < 0.45);
  sizer.style.width = width * scale + 'px';
  sizer.style.height = height * scale + 'px';
  const after = canvas.getBoundingClientRect();
  viewport.scrollBy(after.left + atX * scale - frame.left - x, after.top + atY * scale - frame.top - y);
}

function fit(least = 0) {
  const [width, height] = viewSize();
  zoom(Math.max(least, Math.min(1, (viewport.offsetWidth - 24) / width, (viewport.offsetHeight - 24) / height)));
  viewport.scrollTo(0, 0);
}

/** The arrows that can be followed from a unit, one way. */
function follow(unit: Unit, start: End, end: End) {
  const leaving = new Map<string | undefined, SVGElement[]>(units.map(({ id }) => [id, []]));
  for (const arrow of arrows()) leaving.get(arrow.dataset[start])?.push(arrow);
  const followed = new Set(leaving.get(unit.id));
  for (const arrow of followed) for (const next of leaving.get(arrow.dataset[end]) ?? []) followed.add(next);
  return [...followed];
}

function matches() {
  const wanted = find.value.trim().toLowerCase();
  return wanted === '' ? null : units.filter((unit) => isShown(unit) && unit.title.toLowerCase().includes(wanted));
}

/** Fades all but what is searched for, or else all but the picked unit's ancestors and descendants. */
function highlight() {
  const found = matches();
  const lit = new Set(picked && !found ? [...follow(picked, 'from', 'to'), ...follow(picked, 'to', 'from')] : []);
  const related = [...lit].flatMap(({ dataset }) => [byId(dataset.from), byId(dataset.to)]);
  const kept = new Set(found ?? (picked ? [picked, ...related] : units));
  for (const unit of units) unit.classList.toggle('faded', !kept.has(unit));
  for (const arrow of arrows()) {
    arrow.classList.toggle('lit', lit.has(arrow));
    arrow.classList.toggle('faded', Boolean(found || picked) && !lit.has(arrow));
  }
  byId('found').textContent = found ? found.length + ' found' : '';
}

function pick(unit: Unit | null) {
  picked?.setAttribute('aria-pressed', 'false');
  picked = unit;
  unit?.setAttribute('aria-pressed', 'true');
  panel.replaceChildren(byId<HTMLTemplateElement>('about-' + (unit?.id ?? 'plan')).content.cloneNode(true));
  panel.parentElement?.scrollTo(0, 0);
  byId('close').hidden = !unit;
  highlight();
}

function focusOn(unit?: Unit | null) {
  unit?.focus({ preventScroll: true });
  unit?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function goTo(unit: Unit) {
  find.value = '';
  pick(unit);
  focusOn(unit);
}

function unpick() {
  const last = picked;
  find.value = '';
  pick(null);
  focusOn(last);
}

/** Up and down stay in the column. Left and right follow an arrow where there is one, else go to the next column. */
function neighbour(unit: Unit, key: string) {
  const [across = 0, down = 0] =
    { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key] ?? [];
  const [dx, dy] = [
    (other: Unit) => other.offsetLeft - unit.offsetLeft,
    (other: Unit) => other.offsetTop - unit.offsetTop,
  ];
  const [start, end] = across > 0 ? ['from', 'to'] : ['to', 'from'];
  const linked = new Set(
    arrows()
      .filter(({ dataset }) => dataset[start] === unit.id)
      .map(({ dataset }) => dataset[end]),
  );
  const ahead = units.filter(
    (other) => isShown(other) && (across ? dx(other) * across > 0 : dx(other) === 0 && dy(other) * down > 0),
  );
  const joined = across ? ahead.filter(({ id }) => linked.has(id)) : [];
  const nearer = (a: Unit, b: Unit) => Math.abs(dx(a)) - Math.abs(dx(b)) || Math.abs(dy(a)) - Math.abs(dy(b));
  return (joined.length > 0 ? joined : ahead).sort(nearer)[0];
}

for (const unit of units) {
  unit.addEventListener('click', () => pick(unit === picked ? null : unit));
  unit.addEventListener('keydown', (event) => {
    if (!event.key.startsWith('Arrow') || event.altKey || event.metaKey) return;
    event.preventDefault();
    focusOn(neighbour(unit, event.key));
  });
}
panel.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.unit) goTo(byId(target.dataset.unit));
});
byId('close').addEventListener('click', unpick);
find.addEventListener('input', highlight);
find.addEventListener('keydown', (event) => {
  const first = event.key === 'Enter' && matches()?.[0];
  if (!first) return;
  event.preventDefault();
  goTo(first);
});
unfold?.addEventListener('change', () => {
  canvas.classList.toggle('unfolded', unfold.checked);
  fit(0.2);
  pick(picked && isShown(picked) ? picked : null);
});

byId('zoom-in').addEventListener('click', () => zoom(scale * 1.3));
byId('zoom-out').addEventListener('click', () => zoom(scale / 1.3));
byId('zoom-fit').addEventListener('click', () => fit());
viewport.addEventListener(
  'wheel',
  (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = viewport.getBoundingClientRect();
    zoom(scale * Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), event.clientX - left, event.clientY - top);
  },
  { passive: false },
);
viewport.addEventListener('pointermove', ({ pointerType, buttons, movementX, movementY }) => {
  if (pointerType === 'mouse' && buttons === 1) viewport.scrollBy(-movementX, -movementY);
});

document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') return unpick();
  if (event.target === find || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = { '+': 'zoom-in', '=': 'zoom-in', '-': 'zoom-out', 0: 'zoom-fit' }[event.key];
  if (button) byId(button).click();
  if (event.key !== '/') return;
  event.preventDefault();
  find.focus();
});

// Where the page may not use the clipboard, the command is left selected.
byId('copy')?.addEventListener('click', () => {
  getSelection()?.selectAllChildren(byId('next'));
  const say = (text: string) => () => (byId('copy').textContent = text);
  navigator.clipboard?.writeText(byId('next').textContent).then(say('Copied'), say('Selected'));
});

pick(null);
fit(0.2);
