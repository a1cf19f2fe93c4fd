// The panel beside the picture: the overview, or the explanation of the picked unit.
import { all, byId, type Unit } from './elements.js';

const COPIED_MS = 2000;
const MAX_RESULTS = 100;

const about = byId('about');
/** A unit's explanation is kept, so that its lists are as they were left when the reader comes back. */
const explanations = new Map<Unit, Element[]>();

/** Hides the end of each long list behind a button. One item is never hidden, since the button takes as much room. */
export function foldLists(within: ParentNode, shown: number): void {
  for (const list of all('section:not(.whole) > ol', within)) {
    const rest = all(':scope > li', list).slice(shown);
    const [first, second] = rest;
    if (!first || !second) continue;
    const button = Object.assign(document.createElement('button'), { type: 'button', className: 'more' });
    const setOpen = (open: boolean) => {
      for (const item of rest) item.hidden = !open;
      button.ariaExpanded = String(open);
      button.textContent = open ? 'Show fewer' : `Show ${rest.length} more`;
    };
    button.addEventListener('click', () => {
      const open = button.ariaExpanded === 'false';
      setOpen(open);
      // The button has moved by the length of the list, so the reader goes on at the first new item.
      const next = open ? Object.assign(first, { tabIndex: -1 }) : button;
      next.focus({ preventScroll: true });
      next.scrollIntoView({ block: 'nearest' });
    });
    setOpen(false);
    list.after(button);
  }
}

/** The parts that the units above a unit add to its explanation, in the order in which they can be built. */
function partsFor(own: HTMLTemplateElement): HTMLTemplateElement[] {
  const awaitedBy = ({ dataset: { waitsOn } }: HTMLElement) =>
    waitsOn ? waitsOn.split(' ').map((place) => byId(`part-u${place}`)) : [];
  const reached = new Set(awaitedBy(own));
  for (const part of reached) for (const next of awaitedBy(part)) reached.add(next);
  // In a cycle, a unit is above itself.
  const ownPart = own.id.replace('about', 'part');
  return all<HTMLTemplateElement>('.part').filter((part) => reached.has(part) && part.id !== ownPart);
}

function explanationOf(unit: Unit): Element[] {
  const own = byId<HTMLTemplateElement>(`about-${unit.id}`);
  const explanation = document.importNode(own.content, true);
  const items = partsFor(own).flatMap(({ content }) => all('li', content));
  for (const section of all('section:has([data-gathers])', explanation)) {
    for (const place of all('[data-gathers]', section)) {
      const wanted = items.filter(({ dataset }) => dataset.list === place.dataset.gathers);
      place.replaceWith(...wanted.map((item) => document.importNode(item, true)));
    }
    const { length } = all('li', section);
    section.querySelector('.count')?.append(String(length));
    if (length === 0) section.remove();
  }
  foldLists(explanation, 6);
  return [...explanation.children];
}

export function showInPanel(unit: Unit | null): void {
  if (unit && !explanations.has(unit)) explanations.set(unit, explanationOf(unit));
  byId('picked').textContent = unit?.dataset.id ?? '';
  byId('explanation').replaceChildren(...((unit && explanations.get(unit)) ?? []));
  about.hidden = !unit;
  about.scrollTo(0, 0);
}

const element = <K extends keyof HTMLElementTagNameMap>(name: K, className: string, ...content: (Node | string)[]) => {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...content);
  return made;
};

function resultFor(unit: Unit): HTMLElement {
  const textOf = (part: string) => unit.querySelector(part)?.textContent ?? '';
  const name = element('button', 'ref', textOf('.id'));
  name.dataset.unit = unit.id;
  return element('li', '', name, ' ', element('span', 'tag', textOf('.standing')), element('p', '', textOf('.title')));
}

/** Lists what a search found, since the picture may show only some of it. */
export function showResults(found: readonly Unit[] | null): void {
  const results = byId('results');
  results.hidden = !found;
  results.replaceChildren();
  if (!found) return;
  results.append(
    element('h2', 'label', `Found ${found.length}`),
    element('ol', '', ...found.slice(0, MAX_RESULTS).map(resultFor)),
  );
  if (found.length > MAX_RESULTS) results.append(element('small', '', `These are the best ${MAX_RESULTS}.`));
}

export const focusPanel = (): void => (about.hidden ? byId('overview') : about).focus({ preventScroll: true });

/** Where the page may not use the clipboard, the command is left selected. */
export async function copyCommand(button: Element): Promise<void> {
  const command = button.previousElementSibling;
  if (!command) return;
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(command);
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), COPIED_MS);
}
