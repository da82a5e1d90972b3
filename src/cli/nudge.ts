import { findRepository } from '../system/repository.ts';

export async function nudge(folder: string): Promise<void> {
  findRepository(folder);
  console.log('heal: recorded');
}
