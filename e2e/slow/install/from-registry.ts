import { beforeAll, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { readmeExample, Repo, runExample, scratchDir } from '@workflow-status/fixtures';
import { binOf, run } from './shell.js';
import { installedIn, LIBRARIES } from './stage.js';

export function fromRegistry(stage) {
  const consumers = {};

  describe.each(LIBRARIES)('$project alone', ({ name, project, manifest }) => {
    let example;
    beforeAll(() => {
      consumers[project] = stage.consumer([name]);
      example = readmeExample(consumers[project].path(`node_modules/${name}/README.md`));
    });

    test('runs its README example', () => {
      const cwd = project === 'file-watcher' ? scratchDir() : Repo.init().commit().dir;
      expect(runExample(example.code, consumers[project].dir, cwd)).toBe(example.output);
    });

    test('loads every entry, and type-checks them with the example', () => {
      const entries = Object.keys(manifest.exports).filter((entry) => !entry.endsWith('.json'));
      const { dir } = consumers[project].write({
        'example.js': example.code,
        'entries.js': entries
          .map((entry, index) => `export * as entry${index} from '${name}${entry.slice(1)}';\n`)
          .join(''),
        'tsconfig.json': JSON.stringify({
          compilerOptions: {
            checkJs: true,
            strict: true,
            noEmit: true,
            module: 'nodenext',
            lib: ['es2023'],
            skipDefaultLibCheck: true,
            types: ['node'],
            typeRoots: [stage.clone.path('node_modules/@types')],
          },
          files: ['example.js', 'entries.js'],
        }),
      });
      expect(run(dir, process.execPath, 'entries.js')).toBe('');
      expect(run(dir, stage.tool('tsc'))).toBe('');
    });
  });

  test('the snapshot verifier brings in no Nx, Octokit, compiler or addon', () => {
    expect(installedIn(consumers['receipt-verifier'])).toEqual([
      '@workflow-status/git-reader',
      '@workflow-status/receipt-verifier',
      '@workflow-status/roadmap-parser',
      'argparse',
      'js-yaml',
    ]);
  });

  test('the MCP server starts and lists its tools', async () => {
    const { dir } = stage.consumer(['@workflow-status/mcp-server']);
    const client = new Client({ name: 'install-suite', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: binOf(dir, 'workflow-status-mcp'), args: ['--offline'], cwd: dir }),
    );
    try {
      const { tools } = await client.listTools();
      expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['status', 'explain', 'plan', 'check']));
    } finally {
      await client.close();
    }
  });
}
