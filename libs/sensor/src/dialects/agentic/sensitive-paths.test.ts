import { expect, test } from '@jest/globals';
import { findSurface, isDestructive, isMigration } from './sensitive-paths.js';

test.each([
  ['src/Auth/session.ts', 'auth'],
  ['src/user_permissions.rb', 'auth'],
  ['src/author.ts', undefined],
  ['docs/auth.md', undefined],
  ['web/checkout-page.tsx', 'payments'],
  ['config/.env.production', 'secrets'],
  ['certs/server.pem', 'secrets'],
  ['src/keyboard.ts', undefined],
  ['.github/workflows/ci.yml', 'CI config'],
  ['../.circleci/config.yml', 'CI config'],
  ['Jenkinsfile', 'CI config'],
  ['.github/CODEOWNERS', undefined],
  ['db/migrate/1.sql', undefined],
  ['db/migrate/2.sql', 'destructive migrations'],
])('%s is %s', (path, surface) => {
  expect(findSurface([path], ['db/migrate/2.sql'])?.surface).toBe(surface);
});

test.each([
  ['drop table users;', true],
  ['  drop_column :users, :name', true],
  ['knex.schema.dropTable("a")', true],
  ['DELETE  FROM users', true],
  ['TRUNCATE logs', true],
  ['ADD COLUMN dropdown text', false],
  ['ON DELETE CASCADE', false],
])('%j is destructive: %s', (line, destructive) => {
  expect(isDestructive(line)).toBe(destructive);
});

test('prose about migrations is none', () => {
  expect(['db/migrations/1.sql', 'docs/migrations.md'].map(isMigration)).toEqual([true, false]);
});
