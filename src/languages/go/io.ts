import { type IoCatalogue, packageNamed } from '../io/catalogue.ts';

export const io: IoCatalogue = {
  logs: /(^|\.)([skg]?log|\w*logger|logrus|zap|zerolog)\.(?!Fatal|Panic)[\w.(),"]+$/i,
  fileModules: ['os', 'syscall'],
  startsProgram: /^exec\.command/,
  connects: /(^|[.:])(dial\w*|(sql|sqlx|gorm|pgx|pgxpool)\.(open|new)\w*|newclient)$/i,
  mayConnect: /dial|gorm/i,
  serviceClient: packageNamed('pgx|pq|sqlx|gorm|database/sql'),
  namesAddress: /@tcp\(|\bGO_ENV\b/i,
  readsEnvironment: /\bLookupEnv\b/i,
  usesMachine: /\b(os\.(Open|Create|ReadFile|WriteFile)|exec\.Command|net\.(Dial|Listen)|http\.(Get|Post))/,
  servesPage: /\bhttp\.ResponseWriter\b/,
};
