/** The node types of a grammar, by the part that they play. Whatever needs such a list takes it from here. */
export interface NodeTypes {
  calls: readonly string[];
  /** Calls of a constructor, where they have a type of their own. */
  constructions?: readonly string[];
  /** Reads of a property that may run a getter. */
  getters?: readonly string[];
  /** What names a setting in more than one word: `config.db.host`, `database: name`, `env[key]`. */
  settings?: readonly string[];
  /** Nodes that decide whether the code inside them runs, loops included. */
  branches: readonly string[];
  /** The parts of a branch that hold some of its code, and perhaps a condition of their own. */
  arms: readonly string[];
  /** The arms that catch an error. */
  handlers?: readonly string[];
  /** Operators that may leave their right side out. */
  shortCircuits: readonly string[];
  loops: readonly string[];
  /** The statements of these are their named children. */
  blocks: readonly string[];
  /** The other lists whose children stand by themselves, such as a class's members. */
  bodies?: readonly string[];
  /** Their heads are no part of the statement around them. */
  clauses: readonly string[];
  /** What a block can hold and still be about one call alone: that call's statement, an `if`, an `else`. */
  wrappers: readonly string[];
  /** Nodes that leave a block early. */
  exits: readonly string[];
  /** Nodes that give a value to the names before their `=`. */
  bindings: readonly string[];
  /** They belong to the declaration that follows them, and stand outside it. */
  attributes?: readonly string[];
  /** The keywords in a binding that look like the name of a variable. */
  bindingKeywords: readonly string[];
}
