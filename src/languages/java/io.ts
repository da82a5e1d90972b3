import { type IoCatalogue, packageNamed } from '../io/catalogue.ts';

export const io: IoCatalogue = {
  logs: /(^|\.)(\w*logger(\(\))?|log)\.(trace|debug|info|warn(ing)?|error|fatal|severe|config|fine(r|st)?|log|is\w+Enabled|at[A-Z].*)$|\.printStackTrace$|^System\.err\.print\w*$/i,
  fileModules: ['files', 'fileutils', 'filesystemutils'],
  stores: ['entitymanager', 'jdbctemplate', 'dao'],
  removesFiles:
    /(^|\.)(deleteifexists|deleteonexit|deleterecursively|deletequietly|(delete|clean)directory|forcedelete)$/,
  writesFiles: /(^|\.)(files\.(writestring|newbufferedwriter|newoutputstream)|renameto|writestringtofile)$/,
  startsProgram: /getruntime\(\)\.exec$|(processbuilder\b.*|\bpb)\.start$/,
  connects: /(^|\.)(getConnection|setJdbcUrl|MongoClients\.create)$/,
  serviceClient: packageNamed('javax?\\.sql|jdbc|r2dbc|hikari|jedis|lettuce|(jakarta|javax)\\.persistence'),
  namesAddress: /\bspring\.(datasource|data|profiles)\b/,
  readsEnvironment: /\bSystem\.getProperty\b|@Value\("\$\{/,
  usesService: /\b(entityManager|jdbcTemplate|\w+Repository)\./,
  usesMachine:
    /\b(Files\.\w+\(|new (File(Input|Output)Stream|File(Reader|Writer)|ProcessBuilder|(Server)?Socket)\(|HttpClient\.)/,
  servesPage: /\b(ModelAndView|HttpServletResponse)\b/,
};
