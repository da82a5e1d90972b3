import path from 'node:path';

/** What these hold is public, and their own tests' keys are none of the user's. */
const DEPENDENCIES = /(^|\/)(node_modules|bower_components|vendor|site-packages|dist-packages|\.yarn|\.pnpm-store)\//;
const EXAMPLE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|schema)([._-]|$)/;
/** `env.ts` and `.env.js` are programs that read the settings. */
const CODE = /\.([cm]?[jt]sx?|map|py[ci]?|go|rs|rb|md)$/;

const ENV_FILE =
  /^\.env(rc)?($|[._-])|\.env($|\.)|^env\.(local|dev|development|test|staging|prod|production)$|^\.(dev\.vars|flaskenv|env-cmdrc)($|\.)/;
const KEY_FILES = [
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|tfvars|tfvars\.json|tfstate|tfstate\.backup)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^(\.npmrc|[._]netrc|\.pypirc|\.pgpass|\.my\.cnf|\.git-credentials|\.htpasswd|\.s3cfg|\.boto|\.sentryclirc|\.vault-token|\.vault_pass(\.txt)?|kubeconfig)$/,
  /^(local\.settings|cypress\.env|auth|token)\.json$/,
  /^\.?(credentials|secrets?)$/,
  /(^|[._-])(credentials?|secrets?|service[_-]?account(key)?|adminsdk|api[_-]?keys?)([._-].*)?\.(json|ya?ml|toml|ini|cfg|conf|properties|txt|csv)$/,
];
const KEY_FOLDERS = /(^|\/)(\.ssh|\.aws|\.gnupg|\.kube|\.envs|\.?secrets)\//;

/** Whether a file that git does not track holds settings or keys, going by its name. */
export function isSecretFile(repoPath: string): boolean {
  const file = repoPath.toLowerCase();
  const name = path.posix.basename(file);
  if (DEPENDENCIES.test(file) || EXAMPLE.test(name) || CODE.test(name)) return false;
  return ENV_FILE.test(name) || KEY_FOLDERS.test(file) || KEY_FILES.some((pattern) => pattern.test(name));
}
