import type { Envelope } from './envelope.js';

function* stateProblems({ state, blockers, needs_input }: Envelope): Generator<string> {
  if (blockers.some(({ scope }) => scope === 'run') && state !== 'BLOCKED' && state !== 'HALT') {
    yield `/state is ${state}, but a run-scoped blocker needs BLOCKED or HALT`;
  }
  if ((needs_input !== null) !== (state === 'NEEDS_INPUT'))
    yield '/needs_input must be set exactly when state is NEEDS_INPUT';
}

function* unitProblems({ detail }: Envelope): Generator<string> {
  const listed = new Set([...detail.features, ...detail.fixes].map(({ id }) => id));
  const candidates = new Set(detail.design_candidates.map(({ id }) => id));
  for (const id of Object.keys(detail.blocked_units)) {
    if (!listed.has(id)) yield `/detail/blocked_units names ${id}, which is in neither features nor fixes`;
  }
  for (const id of detail.startable_now) {
    if (!listed.has(id)) yield `/detail/startable_now names ${id}, which is in neither features nor fixes`;
    if (Object.hasOwn(detail.blocked_units, id)) yield `/detail/startable_now names ${id}, which is blocked`;
    if (candidates.has(id)) yield `/detail/startable_now names ${id}, which still needs design`;
  }
}

function* continuationProblems({ next, detail }: Envelope): Generator<string> {
  if ((next.continuation === undefined) === (detail.continuation_refusal === undefined)) {
    yield 'exactly one of /next/continuation and /detail/continuation_refusal must be present';
  }
}

/** The rules between fields, which the JSON Schema does not express. */
export function brokenInvariants(envelope: Envelope): string[] {
  return [...stateProblems(envelope), ...unitProblems(envelope), ...continuationProblems(envelope)];
}
