import { serve } from '@workflow-status/mcp-server';
import { parseArgs } from 'node:util';
import type { Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status mcp [options]

An MCP server on stdin and stdout, with the read-only tools next, status, explain, plan, gate and check. These options
choose the repository and the forge; a tool call cannot. It ends when stdin closes.

${SENSE_FLAGS_HELP}
Example, in an MCP client's configuration
  { "mcpServers": { "workflow-status": { "command": "workflow-status", "args": ["mcp"] } } }
`;

export async function run(args: string[], { cwd, env }: Shell): Promise<number> {
  serve(senseOptions(parseArgs({ args, options: SENSE_FLAGS }).values), { cwd, env });
  return 0;
}
