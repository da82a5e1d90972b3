import { Base } from './base';
export class Bag extends Base {}
