import { type IoCatalogue, packageNamed } from '../io/catalogue.ts';

export const io: IoCatalogue = {
  logs: /^((log|tracing)::\w+|trace|debug|info|warn|error|eprint(ln)?|dbg)$/,
  fileModules: ['fs'],
  removesFiles: /(^|\.)remove(file|dir|dirall)$/,
  startsProgram: /(^|\.)command\.new$/,
  serviceClient: packageNamed('tokio_postgres|sqlx|diesel'),
  readsEnvironment: /\benv::var/i,
  usesMachine: /\b(fs|File|Command|TcpStream)::\w+\(/,
};
