import { cleanCell } from '../cells/clean.js';
import { readFolded } from '../cells/folded.js';
import { listMeanings, readKeyword, type Lexicon } from '../cells/keyword.js';
import { mentionedIssues } from '../markdown/links.js';
import { flatten, fromFirstWord, plain } from '../text.js';

/** Who must act on an open finding, in order of precedence: a unit takes the first that any open row has. */
export const ROUTES = ['replan', 'decision', 'product', 'fold'] as const;

/** One of `ROUTES`. */
export type Route = (typeof ROUTES)[number];

/** How much a finding matters. */
export type Severity = 'high' | 'med' | 'low';

/** Where findings are kept: in `review-findings.md`, or in the `## Findings` section of `SPEC.md`. */
export type Carrier = 'ledger' | 'spec';

/** One row of a review. Its texts are flattened, not cut. */
export interface Finding {
  id: string;
  /** The place in the code that it is about. */
  file: string;
  axis: string;
  /** Null when the cell is no known word. */
  severity: Severity | null;
  severityCell: string;
  class: string;
  route: string;
  /** It is not folded or dismissed. */
  open: boolean;
  /** It is open, and its class is not `postpone`, `ignore` or `intentional-tradeoff`, nor its impact `report-only`. */
  fixNow: boolean;
  /** It is open, and its class is `postpone`. */
  postponed: boolean;
  linksIssue: boolean;
  /** Its route in the staged dialect, which has no `product` route. */
  routing: Route;
  /** Its route in the lane dialect. */
  laneRouting: Route;
  line: number;
}

export type FindingCells = Record<'id' | 'file' | 'axis' | 'severity' | 'impact' | 'class' | 'route', string> & {
  /** Undefined when the row or its table has no such cell, which leaves the row open. */
  folded: string | undefined;
};

const SEVERITIES: [Severity, RegExp][] = [
  ['high', /^(?:high|h|critical|crit|blocker)$/i],
  ['med', /^(?:med|m|medium|major|warning)$/i],
  ['low', /^(?:low|l|minor|suggestion)$/i],
];

const REPLAN = /replan[- ]in[- ]unit|owned by plan|plan[- ]owner/;
const DECISION = /decision[- ]required|surface (?:the )?decision|needs a decision/;
const PRODUCT = /^(?:product[- ]owne[rd]|owned by product)/;

export function readSeverity(cell: string): Severity | null {
  const word = fromFirstWord(cleanCell(cell));
  return SEVERITIES.find(([, words]) => words.test(word))?.[0] ?? null;
}

const EXCUSES: Lexicon<'postponed' | 'dismissed' | 'report-only' | 'due'> = {
  meanings: listMeanings({
    postponed: 'postpone, postponed',
    dismissed: 'ignore, intentional tradeoff, intentional trade off',
    'report-only': 'report only',
    due: 'fix now, blocking',
  }),
  contradicts: (_, other) => other === 'due',
  isClaim: () => true,
  takesReason: () => true,
};

/** What a `class` or `impact` cell gives as the reason not to fix a finding now. */
function excuseIn(cell: string) {
  const { meaning, doubt } = readKeyword(cell, EXCUSES);
  return doubt === null && meaning !== 'due' ? meaning : null;
}

function routesOf(kind: string, route: string, carrier: Carrier): Pick<Finding, 'routing' | 'laneRouting'> {
  const says = (phrase: RegExp) =>
    carrier === 'spec' ? route.search(phrase) === 0 : phrase.test(kind) || phrase.test(route);
  if (says(REPLAN)) return { routing: 'replan', laneRouting: 'replan' };
  if (says(DECISION)) return { routing: 'decision', laneRouting: 'decision' };
  if (PRODUCT.test(route) || kind === 'product') return { routing: 'fold', laneRouting: 'product' };
  return { routing: 'fold', laneRouting: kind === 'plan' ? 'replan' : 'fold' };
}

export function toFinding(cells: FindingCells, carrier: Carrier, line: number): Finding {
  const kind = plain(cells.class).toLowerCase();
  const open = cells.folded === undefined || readFolded(cells.folded) !== 'closed';
  const excuse = excuseIn(cells.class);
  const postponed = excuse === 'postponed';
  return {
    id: flatten(cells.id),
    file: flatten(cells.file),
    axis: flatten(cells.axis),
    severity: readSeverity(cells.severity),
    severityCell: flatten(cells.severity),
    class: flatten(cells.class),
    route: flatten(cells.route),
    open,
    fixNow: open && excuse === null && excuseIn(cells.impact) !== 'report-only',
    postponed: open && postponed,
    linksIssue: mentionedIssues([cells.class, cells.route, cells.folded].join(' | ')).length > 0,
    ...routesOf(kind, plain(cells.route).toLowerCase(), carrier),
    line,
  };
}
