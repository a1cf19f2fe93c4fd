import { Repo } from '@workflow-status/fixtures';
import { ask, read } from './scenes.js';

/** The envelope of a repository, or of a new one that holds these files, in the dialect that is detected. */
export const detected = (repo) => ask(repo instanceof Repo ? repo : Repo.create(repo), { dialect: 'auto' });

/** The same repository's units as their dialect describes them, by id. */
export async function unitsOf(repo) {
  const { units } = (await read(repo instanceof Repo ? repo : Repo.create(repo), { dialect: 'auto' })).assessment;
  return Object.fromEntries(units.map(({ id, facts }) => [id, facts.unit]));
}

/** One field of each unit, by id. */
export const column = ({ detail }, field) =>
  Object.fromEntries(detail.features.map((entry) => [entry.id, entry[field]]));

export const problems = ({ detail }) => detail.diagnostics.map(({ severity, code }) => `${severity} ${code}`);
