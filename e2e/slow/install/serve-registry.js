// Usage: node serve-registry.js STORAGE_DIR. Prints its port, and serves until its stdin closes.
import { runServer } from 'verdaccio';

const storage = process.argv[2];
const server = await runServer({
  self_path: storage,
  storage,
  uplinks: {},
  packages: { '@workflow-status/*': { access: '$all', publish: '$all' } },
  auth: { htpasswd: { file: `${storage}/htpasswd` } },
  web: { enable: false },
  log: { type: 'stderr', level: 'fatal' },
});
// As a string, since Nx sets FORCE_COLOR and a number would be coloured.
server.listen(0, '127.0.0.1', () => console.log(`${server.address().port}`));
process.stdin.on('end', () => process.exit()).resume();
