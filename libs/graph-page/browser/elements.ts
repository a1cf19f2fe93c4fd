/** The button of a unit. */
export type Unit = HTMLElement;

export function byId<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export const all = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T[] => [
  ...within.querySelectorAll<T>(selector),
];

export const viewport = byId('viewport');
export const canvas = byId('canvas');
export const find = byId<HTMLInputElement>('find');
/** Null when there is no merged unit. */
export const unfold = document.querySelector<HTMLInputElement>('#unfold');
export const units: Unit[] = all('.unit');

/** A unit that the picture has no room for can still be found and explained. */
export const isDrawn = (unit: Unit): boolean => !unit.classList.contains('undrawn');
export const isMerged = (unit: Unit): boolean => unit.classList.contains('merged');
export const isShown = (unit: Unit): boolean => isDrawn(unit) && (unfold?.checked || !isMerged(unit));
/** A narrow screen shows a list in place of the picture. */
export const isList = (): boolean => getComputedStyle(canvas).position === 'static';
export const picture = (): SVGSVGElement => byId(unfold?.checked ? 'view-all' : 'view-open');
export const arrows = (): SVGElement[] => all('.arrow', picture());
