import type { IoCatalogue } from '../io/catalogue.ts';

export const io: IoCatalogue = {
  logs: /(^|\.)_?(log|logger|logging)\.\w+$|^log(Trace|Debug|Info|Warning|Error)$/i,
  fileModules: ['os', 'files', 'fileutils'],
};
