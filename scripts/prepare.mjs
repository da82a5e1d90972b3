// Runs after `npm install` and before `npm pack`: builds, and in a clone of this repository turns on its hooks.
import { existsSync } from 'node:fs';

const { npm_config_global: global, npm_config_install_links: installLinks, _PACOTE_NO_PREPARE_: gitUrl } = process.env;

// npm would link to its temporary clone, delete that, and report success.
if (gitUrl && global === 'true' && installLinks !== 'true') {
  console.error('heal: npm needs one more flag to install from git. Run: npm install --global --install-links URL');
  process.exit(1);
}

await import('./set-up.mjs');

if (existsSync('.git')) {
  const { default: husky } = await import('husky');
  process.stderr.write(husky());
}
