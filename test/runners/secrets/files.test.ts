import { expect, test } from 'vitest';
import { isSecretFile } from '../../../src/runners/secrets/files.ts';

test.each(
  `.env .env.test .env-local .env_old api/.env.production.local prod.env .envrc .dev.vars id_rsa keys/id_ed25519_deploy
   credentials.json deploy.pem dist/tls.KEY .npmrc config/secrets.yml client_secret_12.json serviceAccountKey.json
   prod.tfvars .aws/config secrets/db_password .streamlit/secrets.toml`.split(/\s+/),
)('%s is secret', (file) => {
  expect(isSecretFile(file)).toBe(true);
});

test.each(
  `.env.example .env.test.sample example.env .env.dist src/env.ts .env.d.ts src/secrets/store.py environment.json
   id_rsa.pub keyboard.json secretary.json .env/bin/python node_modules/a/.env .venv/lib/site-packages/certifi/cacert.pem`.split(
    /\s+/,
  ),
)('%s is not', (file) => {
  expect(isSecretFile(file)).toBe(false);
});
