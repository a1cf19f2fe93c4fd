import { position, type Found } from '../model/diagnostics.js';
import { compareText } from '../util/words.js';

/**
 * By file and line, each once. A problem that only another branch's copy has is a warning: the checkout may hold the
 * very edit that repairs it, and a check before that commit must pass.
 */
export function mergeDiagnostics(all: readonly Found[]): Found[] {
  const local = all.filter(({ branch }) => branch === null);
  const merged = [...new Map(local.map((found) => [`${position(found.item)} ${found.item.message}`, found])).values()];
  // Lines shift from one copy to the next, so they play no part in telling whether a problem is new.
  const keyOf = ({ item }: Found) => `${item.file} ${item.message}`;
  const seen = new Set(local.map(keyOf));
  for (const found of all) {
    const { branch, item } = found;
    if (!seen.has(keyOf(found)))
      merged.push({ ...found, item: { ...item, severity: 'warning', message: `on ${branch}: ${item.message}` } });
    seen.add(keyOf(found));
  }
  return merged.sort(
    ({ item: a }, { item: b }) =>
      compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message),
  );
}
