import type { SecretVariable } from '../runners/secrets/secrets.ts';
import type { Repository } from '../system/repository.ts';
import { userSetting } from '../config/user-settings.ts';

/** Without these no program would reach its model. */
const ROUTES = /^((https?|all)_proxy|GIT_CONFIG_\w+|PATH|HOME)$/i;

/** The secret variables that a generator does not get: all but those that the user's `heal.generatorEnv` lists. */
export async function withheldVariables(repository: Repository, secret: SecretVariable[]): Promise<SecretVariable[]> {
  const allowed = (await userSetting(repository, 'heal.generatorEnv'))?.split(/[\s,]+/) ?? [];
  return secret.filter(({ name }) => !allowed.includes(name) && !ROUTES.test(name));
}

/** Laid over an environment, this takes out the withheld variables, except the generator's own. */
export function without(withheld: SecretVariable[], isOwn: (variable: SecretVariable) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(withheld.filter((variable) => !isOwn(variable)).map(({ name }) => [name, undefined]));
}
