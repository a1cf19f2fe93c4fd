// The evidence for one unit's position, each piece with the place it was read.
import type { Unit } from '../assessment.js';
import type { Facts, MergeState, Sighting } from '../facts.js';
import { UNIT_FILES } from '../layout.js';
import type { Card } from '../views/board.js';
import { count, some } from '../words.js';
import type { Fact, FactSource } from './explanation.js';

const NOWHERE: FactSource = { file: null, line: null, branch: null, commit: null, pr: null, url: null };

const fact = (text: string, source: Partial<FactSource>): Fact => ({ text, source: { ...NOWHERE, ...source } });

const atRow = ({ row: { file, line }, branch }: Sighting) => ({ file, line, branch });

const inDocument = ({ facts }: Unit, file: string | null, line: number | null = null) => ({
  file,
  line,
  branch: facts.source.branch,
});

export function rowFacts({ facts: { source, furthest } }: Unit): Fact[] {
  const { statusWord, status, deps, unreadableDeps } = source.row;
  const needs = [...deps.map(({ text }) => text), ...unreadableDeps];
  const own = `its row says ${statusWord || status}${needs.length > 0 ? ` and depends on ${some(needs, 10)}` : ''}`;
  return [
    fact(own, atRow(source)),
    ...(furthest.row.status === status
      ? []
      : [fact(`another copy of its row says ${furthest.row.statusWord}, which is further along`, atRow(furthest))]),
  ];
}

function* dependencyFacts({ unit, issues }: Card): Generator<Fact> {
  for (const issue of issues) yield fact(`the forge has issue ${issue} open`, atRow(unit.facts.source));
}

function* documentFacts({ unit }: Card): Generator<Fact> {
  const { documents, receipt } = unit.facts;
  if (!documents) return;
  if (receipt) {
    const { stage, label, reason, ticksOnly } = receipt;
    const detail = ticksOnly && !unit.gated ? ', but only by ticked tasks' : reason === null ? '' : `: ${reason}`;
    yield fact(
      `its ${stage} receipt is ${label}${detail}`,
      inDocument(unit, `${documents.dir}/${UNIT_FILES.progress}`),
    );
  }
  const { phases, completed, firstOpen, current, file } = documents.phases;
  if (current) {
    const tasks = firstOpen?.tasks ? `, with ${firstOpen.ticked} of ${count(firstOpen.tasks, 'task')} ticked` : '';
    const next = firstOpen ? `; ${firstOpen.id} is next${tasks}` : '';
    yield fact(`${completed} of ${count(phases.length, 'phase')} closed${next}`, inDocument(unit, file, current.line));
  }
  for (const { finding, route } of unit.findings.open) {
    const text = `finding ${finding.id} is open (${finding.severity ?? 'unknown severity'}, route: ${route})`;
    yield fact(text, inDocument(unit, documents.findings?.file ?? null, finding.line));
  }
  for (const unreadable of documents.unreadable) yield fact('a ledger cannot be read', inDocument(unit, unreadable));
}

function* branchFacts({ unit, crash }: Card, { git }: Facts): Generator<Fact> {
  const { history, branch } = unit.facts;
  if (history) {
    const tip = { branch, commit: history.tip };
    const ahead = `${count(history.commits.length, 'commit')} ahead of ${git.defaultBranch ?? 'the default branch'}`;
    yield fact(`its branch is ${ahead}${history.unpushed ? ', not all pushed' : ''}`, tip);
    const { pending, outdated } = unit.review;
    if (unit.status === 'done' && pending !== null) {
      const covered = outdated ? 'commits follow its review' : 'a review covers its work';
      yield fact(pending ? 'no current review covers its work' : covered, tip);
    }
  }
  if (crash) yield fact(`${crash.verdict}: ${crash.evidence}`, { branch: crash.branch });
}

const ROW_PROOFS: Partial<Record<MergeState, string>> = {
  'merged-by-row': 'the default branch has its row done, which counts as merged',
  unproven: 'neither the forge nor the default branch shows it merged',
};

function* mergeFacts({ unit: { facts, audit } }: Card, { forge }: Facts): Generator<Fact> {
  const proof = ROW_PROOFS[facts.merge];
  if (proof) yield fact(proof, atRow(facts.furthest));
  if (!facts.pr) return;
  const { number, url, pull } = facts.pr;
  const source = { pr: number, url, commit: pull?.headSha ?? null };
  if (!pull) {
    yield fact(forge.kind === 'read' ? 'the forge does not know its PR' : 'the state of its PR is unknown', source);
    return;
  }
  const ci = pull.ci === 'none' ? 'no CI' : `CI ${pull.ci ?? 'unknown'}`;
  yield fact(`its PR is ${pull.state}${pull.state === 'open' ? `, with ${ci}` : ''}`, source);
  if (audit.mergeReady) yield fact('the audit passed this head', source);
  if (audit.blocked) yield fact('the audit blocked this head', source);
}

export function unitFacts(card: Card, facts: Facts): Fact[] {
  return [
    ...rowFacts(card.unit),
    ...dependencyFacts(card),
    ...documentFacts(card),
    ...branchFacts(card, facts),
    ...mergeFacts(card, facts),
  ];
}
