// Usage: npm run generate [-- PACKAGE_DIR…]
import fs from 'node:fs';
import path from 'node:path';
import { generatedFiles, schemaPackages } from './schemas.js';

const named = process.argv.slice(2);
for (const dir of named.length > 0 ? named : schemaPackages()) {
  for (const [file, text] of generatedFiles(dir)) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}
