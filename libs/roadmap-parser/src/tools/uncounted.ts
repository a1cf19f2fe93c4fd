import { readTask } from '../cells/box.js';
import type { Line } from '../markdown/line.js';
import type { Box } from './source.js';

/** Empty boxes and marks of begun work. A letter, as in `[P]`, is a label, and most emoji are ornaments. */
const OPEN_MARK = /^(?:[ ~/☐□◻▢⬜🔲🚧]|wip|todo)$/iu;
const LEGEND = /^(?:=|[:—–-]? ?(?:to ?do|pending|not started|in progress)$)/i;

/** The open tasks that a tool's own count skips, such as `> - [ ] a`, `- ⬜ a` and a box in a table. */
export function uncountedTasks(lines: readonly Line[], counted: readonly Box[]): Box[] {
  const known = new Set(counted.map(({ line }) => line));
  return lines.flatMap((each) => {
    const task = known.has(each.line) ? null : readTask(each);
    const isOpen = task && OPEN_MARK.test(task.mark) && task.text !== '' && !LEGEND.test(task.text);
    return isOpen ? { line: each.line, text: task.text, done: false } : [];
  });
}
