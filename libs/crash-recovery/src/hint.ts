/** What a driver's saved envelope claims. It is compared with the recomputed answer and never overrides it. */
export interface Hint {
  state: string | null;
  recommended: string | null;
  /** Present when it is a whole envelope. */
  units?: { id: string; status: string | null; standing: string | null }[];
}

export type ParsedHint = { ok: true; hint: Hint } | { ok: false; problem: string };

const field = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[key] : undefined;

const text = (value: unknown) => (typeof value === 'string' && value.trim()) || null;

/** The content of a report's last `json` fence, or the text itself. */
function jsonPart(saved: string): string {
  const lines = saved.split(/\r\n?|\n/);
  const open = lines.findLastIndex((line) => line.trim().toLowerCase() === '```json');
  if (open < 0) return saved;
  const close = lines.findIndex((line, index) => index > open && line.trim() === '```');
  return lines.slice(open + 1, close < 0 ? undefined : close).join('\n');
}

function unitsIn(detail: unknown): Pick<Hint, 'units'> {
  const entries = [field(detail, 'features'), field(detail, 'fixes')].filter(Array.isArray).flat();
  const units = entries.flatMap((entry: unknown) => {
    const id = text(field(entry, 'id'));
    return id === null ? [] : { id, status: text(field(entry, 'status')), standing: text(field(entry, 'standing')) };
  });
  return units.length > 0 ? { units } : {};
}

/** Reads a saved envelope, or a saved report that ends in a `json` fence. */
export function parseHint(saved: string): ParsedHint {
  let value: unknown;
  try {
    value = JSON.parse(jsonPart(saved).trim());
  } catch {
    return { ok: false, problem: 'it is neither JSON nor a report that ends in a json fence' };
  }
  const hint = {
    state: text(field(value, 'state'))?.toUpperCase() ?? null,
    recommended: text(field(field(value, 'next'), 'recommended')),
    ...unitsIn(field(value, 'detail')),
  };
  if (hint.state === null && hint.recommended === null)
    return { ok: false, problem: 'it has neither state nor next.recommended' };
  return { ok: true, hint };
}

/** How a hint differs from the recomputed answer, in one line; null when it matches. */
export function hintDivergence(hint: Hint, now: { state: string; recommended: string }): string | null {
  const line = (name: string, was: string | null, is: string) =>
    was === null || was === is
      ? null
      : `hint envelope diverges from recomputed ${name} (hint ${was}, recomputed ${is})`;
  return line('state', hint.state, now.state) ?? line('next', hint.recommended, now.recommended);
}
