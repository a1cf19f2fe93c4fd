/** Why a `SPEC.md` has no product half, and the heading at fault. */
export interface SelectorError {
  code: 'selector-title-missing' | 'selector-heading-missing' | 'selector-heading-duplicate' | 'selector-heading-order';
  heading: string;
}

/** The selected text, or the reason why there is none. */
export type Selection = { ok: true; text: string } | ({ ok: false } & SelectorError);

const TWO_HALF = ['Goal', 'Branch', 'Size', 'Dependencies', 'Product half', 'Design status'];
const PURPOSE = ['Objective', 'Why', 'User outcome', 'Acceptance criteria'];
const SCOPE = ['Non-goals', 'Future cost', 'Applicable tests', 'Known pre-existing issues', 'Tasks'];
const RECORD = ['Evidence', 'Progress log', 'Next', 'References'];

/** The required second-level headings of each template that the kit has shipped. */
const SHAPES = [
  TWO_HALF,
  [...PURPOSE, 'Impact', ...SCOPE, ...RECORD],
  [...PURPOSE, ...SCOPE, ...RECORD],
  ['Specs', 'Impact', ...SCOPE, 'Findings', 'Log', 'Next', 'References'],
];

interface Heading {
  level: 1 | 2;
  name: string;
  index: number;
}

// Not the shared Markdown scanner: the digest depends on these exact rules, which are narrower than Markdown's.
function findHeadings(lines: readonly string[]): Heading[] {
  const headings: Heading[] = [];
  let fence: string | null = null;
  for (const [index, line] of lines.entries()) {
    const [lead = '', run] = /^ {0,3}(`{3,}|~{3,})/.exec(line) ?? [];
    if (fence !== null) {
      if (run?.startsWith(fence) && line.slice(lead.length).trim() === '') fence = null;
    } else if (run !== undefined) fence = run;
    else if (line.startsWith('## ')) headings.push({ level: 2, name: line.slice(3), index });
    else if (line.startsWith('# ')) headings.push({ level: 1, name: line.slice(2), index });
  }
  return headings;
}

function findFault(found: readonly string[], shape: readonly string[]): SelectorError | null {
  const missing = shape.find((name) => !found.includes(name));
  if (missing !== undefined) return { code: 'selector-heading-missing', heading: missing };
  const repeated = found.find((name, index) => found.indexOf(name) < index);
  if (repeated !== undefined) return { code: 'selector-heading-duplicate', heading: repeated };
  const late = found.find((name, index) => shape.indexOf(name) < shape.indexOf(found[index - 1] ?? name));
  return late === undefined ? null : { code: 'selector-heading-order', heading: late };
}

/** The selector `spec-product-v1`: the part of a `SPEC.md` that a spec review binds. */
export function selectProductHalf(spec: string): Selection {
  const lines = spec.split(/\r\n|\r|\n/);
  const headings = findHeadings(lines);
  if (!headings.some(({ level, name }) => level === 1 && name !== '')) {
    return { ok: false, code: 'selector-title-missing', heading: '<title>' };
  }
  const sections = headings.filter(({ level }) => level === 2);
  const names = new Set(sections.map(({ name }) => name));
  const shape = SHAPES.find((required) => required.every((name) => names.has(name))) ?? TWO_HALF;
  const required = sections.filter(({ name }) => shape.includes(name));
  const fault = findFault(
    required.map(({ name }) => name),
    shape,
  );
  if (fault) return { ok: false, ...fault };

  const last = required.at(-1)?.index ?? 0;
  const kept = lines.slice(0, headings.find(({ index }) => index > last)?.index);
  const end = kept.findLastIndex((line) => line.trim() !== '') + 1;
  return { ok: true, text: `${kept.slice(0, end).join('\n')}\n` };
}

export function describeSelectorError({ code, heading }: SelectorError): string {
  return {
    'selector-title-missing': 'has no "# Title" line',
    'selector-heading-missing': `has no "## ${heading}" heading`,
    'selector-heading-duplicate': `has "## ${heading}" twice`,
    'selector-heading-order': `has "## ${heading}" after a heading that must follow it`,
  }[code];
}
