import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { OptionError } from '@workflow-status/sensor';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseOptions } from '@workflow-status/sensor/flags';
import { parseArgs } from 'node:util';
import { createServer } from './server.js';
import { version } from './version.js';

const HELP = `Usage: workflow-status-mcp [options]

An MCP server on stdin and stdout, with the read-only tools next, status, explain, plan and check. These options choose
the repository and the forge; a tool call cannot. It ends when stdin closes.

${SENSE_FLAGS_HELP}
Example, in an MCP client's configuration
  { "mcpServers": { "workflow-status": { "command": "workflow-status-mcp", "args": ["--root", "/path/to/repo"] } } }
`;

const FLAGS = { ...SENSE_FLAGS, help: { type: 'boolean', short: 'h' }, version: { type: 'boolean' } } as const;

async function main(): Promise<void> {
  const { values } = parseArgs({ options: FLAGS });
  if (values.help || values.version) {
    process.stdout.write(values.help ? HELP : `${version()}\n`);
    return;
  }
  const server = createServer(senseOptions(values));
  server.onerror = ({ message }) => process.stderr.write(`workflow-status-mcp: ${message}\n`);
  await server.connect(new StdioServerTransport());
}

// A client that has gone away is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.stdin.destroy();
});

await main().catch((error: NodeJS.ErrnoException) => {
  if (!(error instanceof OptionError || error.code?.startsWith('ERR_PARSE_ARGS'))) throw error;
  process.stderr.write(`workflow-status-mcp: ${error.message}\nSee workflow-status-mcp --help.\n`);
  process.exitCode = 2;
});
