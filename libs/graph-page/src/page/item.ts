// One entry of a list in the overview.
import type { Item } from '../details.js';
import type { Graph } from '../graph.js';
import { markup, type Content, type Markup } from './markup.js';
import { commandLine, isWebAddress, link, small, tag, type Refer } from './parts.js';

/** How many units are named after `Unblocks`. */
const MAX_NAMED = 3;

const nameOf = (subject: Item['subject'], refer: Refer): Content =>
  typeof subject === 'number' ? refer(subject) : subject !== null && markup`<b>${subject}</b>`;

/** The script adds the age, so that the page's bytes do not depend on the clock. */
const date = (time: string): Markup => markup`since <time datetime="${time}">${time.slice(0, 10)}</time>`;

/** What a merge is worth, and what may go wrong with it. */
function effects({ unblocks, conflicts = [] }: Item, refer: Refer): Content {
  const row = (hue: string, label: string, names: readonly Content[]) =>
    markup`<div class="effect ${hue}"><b>${label}</b> ${names.map((name) => markup`<span>${name}</span> `)}</div>`;
  const named = unblocks?.first.slice(0, MAX_NAMED).map(refer) ?? [];
  const total = unblocks?.count ?? 0;
  const rest = named.length > 0 && total > named.length ? [`and ${total - named.length} more`] : [];
  return [
    total > 0 && row('green', `Unblocks ${total}${named.length > 0 ? ':' : ''}`, [...named.slice(0, total), ...rest]),
    conflicts.length > 0 &&
      row(
        'red',
        'Conflicts with',
        conflicts.map((other) => nameOf(other, refer)),
      ),
  ];
}

export function listItem(item: Item, next: Graph['next'], refer: Refer): Content {
  const { subject, why, command, need, urgent, url, since, hints = [] } = item;
  const isNext = next !== null && command === next.command && (next.unit ?? subject) === subject;
  return [
    nameOf(subject, refer),
    isNext && markup` <span class="flag next">next</span>`,
    urgent === true && markup` <span class="badge red">urgent</span>`,
    need !== undefined && tag(need),
    markup`<p>${why}</p>`,
    effects(item, refer),
    hints.map(small),
    typeof since === 'string' && small(date(since)),
    typeof url === 'string' &&
      isWebAddress(url) &&
      markup`<div class="pull">${link('View the pull request', url)}</div>`,
    command !== undefined && commandLine(command),
  ];
}
