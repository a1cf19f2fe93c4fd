export const CLOCK_SKEW_MS = 300_000;

/** Whether a review claims to have finished before its commit was made. Null when either time is unknown. */
export function isImpossibleTimeline(finishedAt: string | null, commitDate: string | null): boolean | null {
  const lead = Date.parse(commitDate ?? '') - Date.parse(finishedAt ?? '');
  return Number.isNaN(lead) ? null : lead > CLOCK_SKEW_MS;
}

/** `Date.parse` reads a time with no zone, and anything that is not ISO 8601, by the zone of the machine. */
export function pinToUtc(time: string | null): string | null {
  const match = /^\d{4}-\d\d-\d\d(T[\d:.]+)?(Z|[+-]\d\d:?\d\d)?$/i.exec(time ?? '');
  if (!match) return null;
  return match[1] !== undefined && match[2] === undefined ? `${time}Z` : time;
}
