import { expect, test } from '@jest/globals';
import { issueSignals } from './issue-signals.js';

const signals = ({ comment, ...issue }) =>
  issueSignals([
    { number: 1, state: 'open', title: 'T', labels: [], comments: comment ? [{ body: comment }] : [], ...issue },
  ]);

test.each([
  [{}, false],
  [{ labels: ['promoted'] }, true],
  [{ labels: ['Promoted', 'bug'] }, true],
  [{ labels: ['bug'] }, false],
  [{ comments: [{ body: 'VERDICT: wontfix', author: 'eve', trusted: false }] }, false],
  [{ comments: [{ body: 'VERDICT: wontfix', author: 'ana', trusted: true }] }, true],
  [{ comment: '```\nVERDICT: postpone\n```' }, true],
  [{ comment: '- **VERDICT:** `fix-now`' }, true],
  [{ comment: '> VERDICT: wontfix' }, false],
  [{ comment: 'Verdict: wontfix' }, false],
  [{ comment: 'VERDICT:' }, false],
])('%j is triaged: %s', (issue, triaged) => {
  expect(signals(issue).untriaged).toEqual(triaged ? [] : [1]);
});

test.each([
  [{ labels: ['postpone'] }, 1],
  [{ title: '[Deferred] cache' }, 1],
  [{ title: 'Postponed: cache' }, 1],
  [{ title: 'Is this postponed: no' }, 0],
  [{ labels: ['postponed'], state: 'closed' }, 0],
])('%j awaits a destination: %d', (issue, n) => {
  expect(signals(issue).postponed).toHaveLength(n);
});

test.each([
  [{ title: 'urgent' }, []],
  [{ labels: ['fix-next', 'urgent'], title: 'a\u001b[2Jb' }, [{ number: 1, title: 'a [2Jb', label: 'urgent' }]],
  [{ labels: ['urgent'], state: 'closed' }, []],
])('urgency of %j', (issue, urgent) => {
  expect(signals(issue).urgent).toEqual(urgent);
});
