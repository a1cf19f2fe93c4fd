// The panel beside the picture: the overview, or the explanation of the picked unit.
import { all, byId, type Unit } from './elements.js';

const COPIED_MS = 2000;

const about = byId('about');

/** Hides the end of each long list behind a button. One item is never hidden, since the button takes as much room. */
export function foldLists(within: ParentNode, shown: number): void {
  for (const list of all('section:not(.whole) > ol', within)) {
    const rest = all(':scope > li', list).slice(shown);
    if (rest.length < 2) continue;
    const button = Object.assign(document.createElement('button'), { type: 'button', className: 'more' });
    const setOpen = (open: boolean) => {
      for (const item of rest) item.hidden = !open;
      button.ariaExpanded = String(open);
      button.textContent = open ? 'Show fewer' : `Show ${rest.length} more`;
    };
    button.addEventListener('click', () => setOpen(button.ariaExpanded === 'false'));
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

function explanationOf(unit: Unit): DocumentFragment {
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
  return explanation;
}

export function showInPanel(unit: Unit | null): void {
  byId('explanation').replaceChildren(...(unit ? [explanationOf(unit)] : []));
  about.hidden = !unit;
  about.scrollTo(0, 0);
}

export const focusPanel = (): void => (about.hidden ? byId('overview') : about).focus();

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
