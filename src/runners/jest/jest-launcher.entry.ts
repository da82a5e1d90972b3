// Tests that jest runs in its own process see its flags in process.argv, and code that parses them then fails.
import { createRequire } from 'node:module';

const [program = '', ...args] = process.argv.splice(2);
process.argv[1] = program;
process.env.NODE_ENV ??= 'test';
void (createRequire(program)('..') as { run(args: string[]): Promise<void> }).run(args);
