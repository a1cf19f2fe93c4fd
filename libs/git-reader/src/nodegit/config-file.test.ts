import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { parseConfig } from './config-file.js';

it('reads a configuration file as git does', () => {
  const text = [
    '\uFEFF# comment',
    '[Core] Bare ; a key alone is true',
    '[remote "Team/a.b \\"q\\""]\r',
    '\tURL =  "a # b"  c\\\\d\\t\\"e\\" # comment \\',
    '\tfetch=one \\',
    'two',
    '[branch.Main]',
    'empty =',
    'last = é',
  ].join('\n');
  const listed = Repo.init()
    .write({ config: text.replace(' ; a key alone is true', '') })
    .git('config', '--file', 'config', '--list', '-z');
  const entries = listed.split('\0').filter(Boolean);
  expect(entries).toHaveLength(5);
  expect(parseConfig(text)).toEqual(entries.map((entry) => [...entry.split('\n'), 'true'].slice(0, 2)));
});
