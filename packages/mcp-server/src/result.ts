// Clients refuse or cut a long result without a word, so we cut it first, and say where.
import type { CallToolResult } from '@modelcontextprotocol/server';
import { OptionError } from '@workflow-status/sensor';
import { toJson } from '@workflow-status/sensor/output';
import { cutLists, hasList, type Page } from './cut-lists.js';
import type { Omitted, Paged } from './shapes.js';

/** For the whole result as it is sent, with the data in it twice. */
const MAX_CHARACTERS = 49_000;
const MAX_TEXT_CHARACTERS = 8000;

export interface Answer {
  data: object;
  /** The same for a person. */
  text: string;
}

/** Some clients show a model only the text, so the data is there too. */
const resultOf = ({ data, text }: Answer): CallToolResult => ({
  content: [
    { type: 'text', text },
    { type: 'text', text: toJson(data, 0) },
  ],
  structuredContent: { ...data },
});

const fits = (result: CallToolResult) => JSON.stringify(result).length <= MAX_CHARACTERS;

function headOf(text: string): string {
  if (text.length <= MAX_TEXT_CHARACTERS) return text;
  return `${text.slice(0, text.lastIndexOf('\n', MAX_TEXT_CHARACTERS) + 1)}… the text is cut here.\n`;
}

function howToAsk(omitted: Omitted, page: Page | null): string {
  const unfinished = omitted.filter(({ from, shown, total }) => from + shown < total);
  const [longest] = page
    ? unfinished.filter(({ list }) => list === page.list)
    : unfinished.sort((a, b) => b.total - a.total);
  const more = longest
    ? ` For more, call again with ${toJson({ list: longest.list, from: longest.from + longest.shown }, 0)}.`
    : '';
  return `\nThe JSON is partial: "omitted" names each list that was cut.${more} For one unit, call explain or next.\n`;
}

function pageOf(data: object, { list, from }: Paged): Page | null {
  if (list === undefined && from === undefined) return null;
  const page = { list: list ?? '', from: from ?? 0 };
  if (hasList(data, page)) return page;
  throw new OptionError('list must name a list of the result, as "omitted" does, such as "detail.features" or "units"');
}

/** The result of a call, with as many items of each list as fit. @throws OptionError */
export function toResult(answer: Answer, input: Paged): CallToolResult {
  const page = pageOf(answer.data, input);
  function withAtMost(most: number): CallToolResult {
    const { data, omitted } = cutLists(answer.data, most, page);
    // Whoever asks for a page has read the text already.
    const text = page ? '' : headOf(answer.text);
    if (omitted.length === 0) return resultOf({ data, text: headOf(answer.text) });
    return resultOf({ data: { ...data, omitted }, text: (text + howToAsk(omitted, page)).trimStart() });
  }
  const whole = page ? null : resultOf(answer);
  if (whole && fits(whole)) return whole;
  let best: CallToolResult | null = null;
  // An item takes at least four characters, so no longer list can fit.
  for (let [low, high] = [1, MAX_CHARACTERS / 4]; low <= high;) {
    const most = Math.floor((low + high) / 2);
    const result = withAtMost(most);
    if (fits(result)) [best, low] = [result, most + 1];
    else high = most - 1;
  }
  if (best) return best;
  throw new OptionError(
    'one item of this result is too long to give: ask for less, or use the workflow-status command',
  );
}
