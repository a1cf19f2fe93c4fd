import fs from 'node:fs';
import { ASSETS_FILE, assetsModule } from './assets.js';

fs.writeFileSync(ASSETS_FILE, assetsModule());
