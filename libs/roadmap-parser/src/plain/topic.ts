// What a heading, or a label above a list, says about the lines under it.
import { cleanCell, SYMBOL } from '../cells/clean.js';
import { lexiconKey, listMeanings, readKeyword } from '../cells/keyword.js';
import type { StatusLexicon, StatusMeaning } from '../cells/status.js';
import { sanitize, trimAny } from '../text.js';
import { inEnglish, translate } from './languages.js';
import { speaksOfProgress } from './progress.js';

/** A status that a heading gives. */
export interface GivenStatus {
  meaning: StatusMeaning;
  /** As written. */
  text: string;
  /** `name`: the heading is nothing else, as `Done` is. `note`: `v2 (done)`. `mark`: `✅ v2`. `line`: `Status: done`. */
  from: 'name' | 'note' | 'mark' | 'line';
}

export interface Topic {
  /** The text without its emoji and its status note. */
  title: string;
  /**
   * `milestone` is a phase, version or quarter, and `work` any other name for a list of work. `prose` and `aside` list
   * none, and an aside, such as a changelog, has none in its subsections either.
   */
  kind: 'milestone' | 'work' | 'criteria' | 'prose' | 'aside' | 'other';
  status: GivenStatus | null;
}

const HEADING_MEANINGS = listMeanings({
  planned:
    'now, sooner, upcoming, coming, coming soon, coming up, coming next, remaining, immediate, short term, near term, current focus, current sprint, current milestone, current work, not yet done, todos, follow up, follow ups',
  idea: 'later, ideas, someday, maybe, maybe later, wishlist, wish list, nice to have, medium term, mid term, long term, longer term, exploring, potential, possible, stretch',
  'in-progress': 'in flight',
  done: 'what works, what works today, what works now, available now, available today, existing features',
  parked: 'icebox',
  retired: "wont do, will not do, won't build",
});
/** These retire what is under them, whatever else the heading says. */
const REFUSAL =
  /\b(?:(?:non|anti) goals?|out of scope|not (?:to do|planned|doing|building|be built|in scope)|we (?:won't|will not) (?:build|do))\b/;
/** Statuses in a cell, but subjects in a heading. */
const SUBJECT = /^(?:building|review|draft|partial|implementing|designed|defined|ready|started|promoted|duplicate)$/;
/** What a heading may add to a status, as in `Recently completed features`. */
const FILLER =
  /\b(?:what's|what is|recently|already|currently|explicitly|deliberately|still|features?|work|items?|tasks?|issues|enhancements?|improvements?|plans?|steps?|(?<!non.|anti.)goals|milestones?|phases|releases?|roadmap|priorities|directions?|considerations|additions|so far|for now)\b/g;

const CLAUSE_END = new RegExp(`[()[\\]:,·|—–/]| -{1,2} | & |${SYMBOL.source}| (?=(?:DONE|COMPLETED?|SHIPPED)$)`, 'u');
const NUMBERING = /^(?:\d{1,3}(?:\.\d{1,3})*[.)]?|[IVX]{1,4}\.|[A-H][.)]) /;
const CRITERIA =
  /^(?:(?:acceptance|success|exit|completion|done) criteri(?:a|on)|acceptance|definition of done|done when|dod|success metrics)\b/;
/** A checklist for every pull request is no work of its own either. */
const ENDS_AS_CRITERIA =
  /\b(?:(?:acceptance|success|exit) criteria|definition of (?:done|ready)|(?:pr|pull request|review|contributor) checklist)$/;
const ASIDE =
  /\blegend\b|^how to |^(?:about|editing|maintaining|updating|using|reading) (?:this|the) (?:roadmap|plan|file|document)$|^(?:status )?key$|^(?:(?:change|progress|work|activity|decision) ?log|(?:version |release |revision )?history|(?:table of )?contents)$/;
const PROSE =
  /^(?:how|why|current (?:status|state|snapshot)|risk(?=:| \d| mitigation| register))\b|^(?:(?:current|guiding|design|key|open|success|technical|core|project|product|implementation|useful|learning|related|known) )?(?:limitations|overview|about|introduction|background|context|vision|mission|purpose|principles?|philosophy|values|notes?|links|references?|resources|documents|see also|related|contributing|contributions?|feedback|thanks|acknowledge?ments|credits|licen[cs]e|contact|faq|glossary|conventions|rules|guidelines|risks?|questions|decisions|assumptions|constraints|metrics|rationale|motivation|benefits|goals?|objectives?|summary|disclaimer|dependencies|depends on|prerequisites|(?:tech )?stack|(?:start|end|due|target) date|duration|files|status|target|timeline|owner|priority|effort|estimate)$/;
/** `v2`, `1.4.x`, `Q3`, `M1`, `2027`, and any one word before a number, as in `Phase 2` or `Etapa 2`. */
const MILESTONE =
  /^(?:v ?\d|\d+\.[\dx]+(?:\.[\dx]+)?(?:$|[ ]?[-—–:(+])|[a-z]{1,2}\d{1,3}(?:\.\d+)*(?:$| ?[-—–:.(·])|20\d\d\b|(?!top )[^\s\d]{2,12} \d{1,3}(?:\.\d+)*[a-z]?\+?(?:$| ?[-—–:.(·]))|\b(?:phase|stage|milestone|sprint|version|release|wave|tier|step|week|epic|iteration|workstream) (?:v?\d|[a-z]\b|[ivx]+\b|one|two|three)|\b(?:q[1-4]|v\d+\.\d+|mvp)\b|第.{1,3}(?:[阶階]段|期)|[阶階]段/;
/** Names for a list of work that may as well be finished. */
const WORK =
  /\b(?:tasks|deliverables|enhancements|improvements|bugs|issues|new features|priorit(?:y|ies)|term|next|in progress|upcoming|planned|remaining|pending|outstanding)\b/;
/** Names for work that is still to do, soon or some day, whatever else the heading goes on to name. */
const SOON =
  /\b(?:to ?dos?|backlog|^(?:(?:other|more|known|still|key|major) )?(?:upcoming|planned|remaining|pending|outstanding|immediate)|(?:upcoming|planned|remaining|pending|outstanding)(?: (?:features|work|tasks|items))?$|debt|gaps|(?:high|medium|low|top)(?:e?r|e?st)? priority|(?:must|should) haves?|(?:known|open) (?:bugs|issues)|missing features|quick wins|(?:short|near) term|^next(?! gen|\.?js)|next(?: steps| tasks| actions)?$)\b/;
const SOME_DAY =
  /\b(?:future(?! proof)|ideas|wish ?list|(?:could|nice to) haves?|(?:long|longer|medium|mid) term|(?:bonus|optional|proposed|wanted|potential|possible) \S+s$)\b/;
/** As in `Implemented after the beta`, but not `Implemented but untested`. */
const OPENS_AS_DONE =
  /^(?:recently |already )?(?:completed|implemented|shipped|delivered) (?:(?:in|on|after|before|since|during|this|last)\b|\S+(?: \S+)?$)/;
const QUALIFIED = /\b(?:but|not|part|partly|only|future|next|and|or|vs)\b/;
/** A list of work is named by a plural or by such a word. `High priority detection` is one feature. */
const OF_WORK =
  /(?:[^s]s|\d\S*|\b(?:to ?do|backlog|upcoming|planned|remaining|pending|outstanding|proposed|immediate|next|future|debt|priority|term|have|list|wishlist|up|work|release|milestone|phase|sprint|version|iteration|roadmap|plan|scope|focus|development|functionality|vision))$|\b(?:after|before|for|in) /;
const LONGEST_NAME = 5;

function horizonOf(name: string): StatusMeaning | undefined {
  if (name.split(' ').length > LONGEST_NAME || speaksOfProgress(name) || /^(?:how|why|not?)\b/.test(name)) return;
  if (!OF_WORK.test(name)) return;
  return SOME_DAY.test(name) ? 'idea' : SOON.test(name) ? 'planned' : undefined;
}

function meaningOf(clause: string, isFirst: boolean, lexicon: StatusLexicon): StatusMeaning | null {
  const written = lexiconKey(clause);
  if (lexicon.own.has(written)) return lexicon.meanings.get(written) ?? null;
  const whole = inEnglish(written);
  const bare = whole.replace(FILLER, '').replace(/ +/g, ' ').trim();
  if (REFUSAL.test(whole)) return 'retired';
  const own = HEADING_MEANINGS.get(whole) ?? HEADING_MEANINGS.get(bare);
  if (own !== undefined || SUBJECT.test(bare)) return own ?? null;
  if (isFirst && /^(?:deferred|postponed|parked|shelved) \S+s$/.test(whole)) return 'parked';
  if (isFirst && OPENS_AS_DONE.test(whole) && !QUALIFIED.test(whole)) return 'done';
  const { meaning, doubt } = readKeyword(bare, lexicon);
  return (
    (doubt === null ? meaning : null) ??
    (isFirst && kindOf(clause.replace(/ after .*/, '')) === 'work' ? horizonOf(whole) : undefined) ??
    null
  );
}

function kindOf(title: string): Topic['kind'] {
  const name = title.toLowerCase();
  const written = trimAny(name.replace(NUMBERING, '').replace(/\(.*/, ''), ':? ');
  const subject = inEnglish(written);
  if (CRITERIA.test(subject) || ENDS_AS_CRITERIA.test(subject)) return 'criteria';
  if (ASIDE.test(subject)) return 'aside';
  if (PROSE.test(subject)) return 'prose';
  if (MILESTONE.test(name) || MILESTONE.test(subject)) return 'milestone';
  const wordings = [name, translate(written).english].map((words) => words.replaceAll('-', ' '));
  return [WORK, SOON, SOME_DAY].some((names) => wordings.some((words) => names.test(words))) ? 'work' : 'other';
}

/** The state that an emoji stands for. Marks such as ❌ and ⚠ name none. */
function markOf(text: string, lexicon: StatusLexicon): GivenStatus | null {
  for (const mark of text.match(SYMBOL) ?? []) {
    const meaning = lexicon.meanings.get(mark);
    if (meaning && meaning !== 'not-done' && meaning !== 'stopped') return { meaning, text: mark, from: 'mark' };
  }
  return null;
}

const BOXES: Record<string, string> = { '[ ]': '⬜', '[~]': '🚧' };

export function readTopic(written: string, lexicon: StatusLexicon): Topic {
  const text = cleanCell(written.slice(0, 300)).replace(
    /(?<=^|^(?:\S+ )?\S*\d\S* )\[[ xX~]\](?!\S)|\[[ xX~]\]$/,
    (box) => BOXES[box] ?? '✅',
  );
  const clauses = text.split(CLAUSE_END).flatMap((clause) => clause.trim().replace(NUMBERING, '') || []);
  const meanings = clauses.map((clause, at) => meaningOf(clause, at === 0, lexicon));
  // In `Future (not planned)` the status that holds work back wins.
  const held = meanings.findIndex((meaning) => meaning === 'parked' || meaning === 'retired');
  const at = held >= 0 ? held : meanings.findIndex(Boolean);
  const [meaning, said = ''] = [meanings[at], clauses[at]];
  const isName = Boolean(meanings[0]);
  const rest = meaning && !isName ? text.slice(0, text.lastIndexOf(said)) : text;
  const title = sanitize(trimAny(rest.replace(SYMBOL, '').replace(/ {2,}/g, ' '), ' :,·|—–/-([&'));
  const kind = kindOf(title);
  if (kind === 'criteria' || kind === 'aside') return { title, kind, status: null };
  const mark = kind === 'prose' ? null : markOf(text, lexicon);
  if (mark?.meaning === 'parked' && held < 0 && !isName) return { title, kind, status: mark };
  if (meaning) return { title, kind, status: { meaning, text: said, from: isName ? 'name' : 'note' } };
  return { title, kind, status: mark };
}

/** Whether a heading or a label is a name for open work, as `Remaining` is. */
export const namesOpenWork = (topic: Topic | null) =>
  topic?.status?.from === 'name' && /^(?:idea|planned|in-progress)$/.test(topic.status.meaning);
