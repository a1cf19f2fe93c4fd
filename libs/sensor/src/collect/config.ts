import { sanitize } from '@workflow-status/roadmap-parser';
import { validate, type SchemaError } from '../../generated/config.validate.js';
import type { ConfigFile } from '../config-file.js';
import { CONFIG_FILE } from '../layout.js';
import { OptionError } from '../options.js';
import type { DocumentSource } from './document-source.js';

const EXAMPLE = '{ "dialect": "lane", "repositoryState": "optional", "defaultBranch": "main" }';

const refuse = (problem: string) =>
  new OptionError(`${CONFIG_FILE}: ${problem}. A valid one, where every key is optional: ${EXAMPLE}`);

function describe({ instancePath, message, params }: SchemaError): string {
  const { additionalProperty, allowedValues } = params;
  if (additionalProperty !== undefined) return `unknown key '${sanitize(String(additionalProperty))}'`;
  const problem = Array.isArray(allowedValues) ? `must be one of ${allowedValues.join(', ')}` : message;
  return `${instancePath.slice(1) || 'the file'} ${problem}`;
}

const inAnyCapitals = (key: string, value: unknown) =>
  typeof value === 'string' && (key === 'dialect' || key === 'repositoryState') ? value.trim().toLowerCase() : value;

function parseConfig(text: string): ConfigFile {
  let value: unknown;
  try {
    value = JSON.parse(text.trim(), inAnyCapitals);
  } catch (error) {
    throw refuse(`not valid UTF-8 JSON (${sanitize((error as SyntaxError).message)})`);
  }
  if (!validate(value)) throw refuse((validate.errors ?? []).map(describe).join('; '));
  return value as ConfigFile;
}

/** @throws OptionError, since going on would mean guessing the dialect. */
export async function readConfig(source: DocumentSource): Promise<ConfigFile> {
  const document = await source.read(CONFIG_FILE);
  const problem = source.problems.get(CONFIG_FILE);
  if (problem) throw refuse(problem.message);
  return document ? parseConfig(document.text) : {};
}
