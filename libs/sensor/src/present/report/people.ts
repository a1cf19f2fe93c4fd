// The head of the report: what needs a person, who is working, and what has changed.
import type { Standing } from '@workflow-status/envelope-schema';
import { unitAt, type Assessment, type Comparison } from '../../model/assessment.js';
import { isMerge, type BusyEntry, type Errand } from '../../model/queue.js';
import { groupBy } from '../../util/collections.js';
import { formatList } from '../../util/words.js';
import { groupText, MERGE_TITLE, mergeLines, singleItems, waitingItem } from '../next/waiting.js';
import { dayOf, section } from '../text/sections.js';
import { BADGES } from '../text/standings.js';
import { alignedTable, type Cell, type Paint } from '../text/terminal.js';
import { firstFew } from './first-few.js';
import { isDiagnosed } from './problems.js';

const LISTED = { most: 6, where: 'with next --count all' };
const CHANGES_LISTED = { most: 6, where: 'kinds of change' };

export function mergeSection({ queue }: Assessment, paint: Paint): string[] {
  const merges = queue.waiting.filter(isMerge).map(waitingItem);
  return section(
    MERGE_TITLE,
    firstFew(merges, LISTED, (shown) => mergeLines(shown, paint), paint),
    paint,
  );
}

export function personSection(assessment: Assessment, paint: Paint): string[] {
  const { waiting, held } = assessment.queue;
  function row({ ref, need, why, since }: Errand): Cell[] {
    const unit = ref === null ? null : unitAt(assessment, ref);
    const diagnosed = need === 'repair' && unit && isDiagnosed(unit, assessment);
    return [
      [need, 'yellow'],
      since === null ? '' : `since ${dayOf(since)}`,
      diagnosed ? `${unit.id} ${unit.verdict.why} (see Document problems)` : why,
    ];
  }
  const singles = waiting.filter((errand) => singleItems([waitingItem(errand)], held).length > 0);
  const groups = held.map((group): Cell[] => [[group.need, 'yellow'], '', `${group.count} units, ${groupText(group)}`]);
  const lines = firstFew([...singles.map(row), ...groups], LISTED, (shown) => alignedTable(shown, paint), paint);
  const { needsInput } = assessment.recovery;
  const options = needsInput ? [paint(`Ways to recover: ${needsInput.options.join(', ')}`, 'dim')] : [];
  return section('Needs a person', [...lines, ...options], paint);
}

export function workingSection({ queue: { busy }, facts }: Assessment, paint: Paint): string[] {
  function row({ unit, branch, why }: BusyEntry): Cell[] {
    const date = branch && facts.plans[0].branches.find(({ name }) => name === branch)?.date;
    return [[unit ?? '—', 'cyan'], branch ?? '', date ? `last commit ${dayOf(date)}` : '', why];
  }
  return section(
    'Working',
    firstFew(busy, LISTED, (shown) => alignedTable(shown.map(row), paint), paint),
    paint,
  );
}

/** The earlier standing comes from a file, which a later version may have written. */
const labelOf = (standing: string) => (Object.hasOwn(BADGES, standing) ? BADGES[standing as Standing].label : standing);

export function changedSection(hint: Comparison | null, paint: Paint): string[] {
  const changes = groupBy(
    hint?.moved ?? [],
    ({ from, to }) => `${from === null ? 'new' : labelOf(from)} → ${labelOf(to)}`,
  );
  const rows = [...changes].map(([change, moves]) => [
    change,
    formatList(
      moves.map(({ unit }) => unit),
      5,
    ),
  ]);
  const lines = firstFew(rows, CHANGES_LISTED, (shown) => alignedTable(shown, paint), paint);
  return section('Changed since the last envelope', lines, paint);
}
