import { OptionError } from '@workflow-status/sensor';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseOptions } from '@workflow-status/sensor/flags';
import { parseArgs } from 'node:util';
import { serve } from './stdio.js';
import { version } from './version.js';

const HELP = `Usage: workflow-status-mcp [options]

An MCP server on stdin and stdout, with the read-only tools next, status, explain, plan, gate and check. These options
choose the repository and the forge; a tool call cannot. It ends when stdin closes.

${SENSE_FLAGS_HELP}
Example, in an MCP client's configuration
  { "mcpServers": { "workflow-status": { "command": "workflow-status-mcp", "args": ["--root", "/path/to/repo"] } } }
`;

const FLAGS = { ...SENSE_FLAGS, help: { type: 'boolean', short: 'h' }, version: { type: 'boolean' } } as const;

function main(): void {
  const { values } = parseArgs({ options: FLAGS });
  if (values.help || values.version) {
    process.stdout.write(values.help ? HELP : `${version()}\n`);
    return;
  }
  serve(senseOptions(values));
}

try {
  main();
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!(error instanceof OptionError || code?.startsWith('ERR_PARSE_ARGS'))) throw error;
  process.stderr.write(`workflow-status-mcp: ${message}\nSee workflow-status-mcp --help.\n`);
  process.exitCode = 2;
}
