import path from 'node:path';
import { parse } from 'smol-toml';
import * as v from 'valibot';
import { readTextIfPresent } from '../system/files.ts';
import { type Repository, findRepository } from '../system/repository.ts';
import { type Config, configSchema } from './schema.ts';

/** A repository and its settings: what every command starts from. */
export interface Project {
  repository: Repository;
  config: Config;
  /** What the user should hear about their configuration. */
  notices: string[];
}

export function openProject(folder: string): Project {
  const repository = findRepository(folder);
  const text = readTextIfPresent(path.join(repository.root, 'heal.toml')) ?? '';
  return { repository, config: v.parse(configSchema, parse(text)), notices: [] };
}
