// What the panel shows while no unit is picked: what holds the run, and then who can do what.
import type { Board } from '../board.js';
import type { Details, Item } from '../details.js';
import type { Blocker } from '../graph.js';
import { listItem } from './item.js';
import { markup, type Content, type Markup } from './markup.js';
import { commandLine, section, small, type Refer } from './parts.js';

function questionBox({ question }: Details): Content {
  if (!question) return null;
  const options = question.options.map((option) => markup`<li>${option}</li>`);
  return markup`<section class="alert amber"><h3>Question</h3><p>${question.text}</p><ul>${options}</ul></section>`;
}

const blockerItem = ({ id, detail, path, help, remedy }: Blocker): Content => [
  markup`<b>${id}</b>${path !== undefined && markup`<code class="path">${path}</code>`}<p>${detail}</p>`,
  help !== undefined && small(help),
  remedy !== undefined && commandLine(remedy),
];

export function overview({ graph }: Board, details: Details, refer: Refer): Markup {
  const { waiting, working, checking = [], ready, dormant = [], overlaps, unscheduled, notes } = details;
  const { blockers, criticalPath, next } = graph;
  const item = (entry: Item) => listItem(entry, next, refer);
  const idle = [blockers, waiting, working, checking, ready].every(({ length }) => length === 0) && !details.question;
  return markup`<section id="overview" tabindex="0" aria-labelledby="overview-title"><h2 id="overview-title" class="unseen">Overview</h2>${[
    questionBox(details),
    section('The run is blocked', 'alert red', blockers, blockerItem),
    section(
      'Merge, in this order',
      'queue merges whole waiting amber',
      waiting.filter(({ merge }) => merge),
      item,
    ),
    section(
      'Waiting for a person',
      'queue waiting amber',
      waiting.filter(({ merge }) => !merge),
      item,
    ),
    section('Working', 'queue working blue', working, item),
    section('Checking', 'queue checking blue', checking, item),
    section('Ready', 'queue ready green', ready, item),
    idle && markup`<p class="muted">No work is ready, and nothing waits for a person.</p>`,
    section('Dormant', 'queue dormant grey', dormant, item),
    section('Overlapping branches', 'overlaps', overlaps, ({ branches, files }) => [
      markup`<b>${branches.join(', ')}</b>`,
      section('Files', 'files', files, (file) => small(file)),
    ]),
    section('Critical path', 'inline chain', criticalPath.length > 1 ? criticalPath : [], refer),
    section('Unscheduled', 'unscheduled', unscheduled, item),
    section('Notes', 'notes', notes, String),
  ]}</section>`;
}
