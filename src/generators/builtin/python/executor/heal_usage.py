"""What the use of a parameter says about it, as the clues of model/clues.ts."""

import ast
import functools
import re

import heal_project as project
import heal_shapes as shapes
from heal_project import last_name
from heal_shapes import ANY, BOOLEAN, NUMBER, STRING, WHOLE, dict_of, list_of
from heal_values import value_of

MAX_DEPTH = 3
ITERATING = set(
    """list tuple set frozenset sorted iter enumerate zip reversed sum any all min max chain islice deque extend
    update join map filter tee zip_longest from_iterable Counter""".split()
)
METHODS = [
    (set(dir(str)) - set(dir(list)), STRING),
    ({"items", "keys", "values", "get", "setdefault", "popitem"}, dict_of(ANY)),
    ({"append", "extend", "insert", "sort", "reverse"}, list_of(ANY)),
    ({"add", "discard", "union", "intersection", "difference", "issubset", "issuperset"}, list_of(WHOLE, "set")),
    ({"decode"}, shapes.sampled("bytes")),
    ({"year", "month", "day", "weekday", "isoformat", "strftime", "toordinal"}, shapes.sampled("date")),
    ({"hour", "minute", "tzinfo", "astimezone", "utcoffset", "timetuple"}, shapes.sampled("datetime")),
    ({"days", "seconds", "total_seconds"}, shapes.sampled("timedelta")),
    ({"read", "readline", "write", "seek", "tell"}, shapes.union(map(shapes.sampled, ["TextIO", "BinaryIO"]))),
    ({"__name__", "__doc__"}, shapes.callback()),
    ({"__mro__", "__bases__", "__subclasses__"}, shapes.sampled("type")),
]
ARGUMENTS = [
    ({"range", "chr", "hex", "bin", "divmod"}, WHOLE),
    ({"abs", "round", "floor", "ceil", "sqrt", "log", "isnan", "isinf"}, NUMBER),
    ({"int", "float"}, shapes.union([NUMBER, STRING])),
    ({"match", "search", "fullmatch", "findall", "finditer", "sub", "startswith", "endswith", "split", "ord"}, STRING),
    ({"dict", "OrderedDict"}, dict_of(ANY)),
    ({"callable", "wraps", "partial", "signature"}, shapes.callback()),
    ({"next"}, shapes.sampled("Iterator")),
    ({"issubclass"}, shapes.sampled("type")),
]


def weak(shape):
    return {"kind": "weak", "shape": shape}


@functools.lru_cache(maxsize=None)
def uses_in(function):
    """Each reading of a name or of `self.name`, with its parent and grandparent."""
    parents = {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}
    uses = {}
    for node, parent in parents.items():
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
            is_field = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"
            name = f"self.{node.attr}" if is_field else getattr(node, "id", None)
            uses.setdefault(name, []).append((node, parent, parents.get(parent)))
    return uses


def shape_of_constant(node):
    return shapes.shape_of(value_of(node.value)) if isinstance(node, ast.Constant) else None


class Usage:
    def __init__(self, function, owner, annotations):
        self.scope, self.owner, self.annotations = function.__globals__, owner, annotations
        self.followed = set()

    def clues(self, function, name, depth=0):
        if function is None or depth > MAX_DEPTH or (function, name) in self.followed:
            return []
        self.followed.add((function, name))
        uses = uses_in(function).get(name, [])
        return [clue for use in uses for clue in self.clues_from(function, depth, *use) if clue]

    def shape(self, function, target, depth):
        """Of a loop's variable."""
        if isinstance(target, ast.Tuple):
            return shapes.tuple_of([self.shape(function, part, depth) for part in target.elts])
        clues = self.clues(function, getattr(target, "id", ""), depth + 1)
        strong = [clue for clue in clues if clue["kind"] != "weak"]
        if strong and all(clue["kind"] == "record" for clue in strong):
            fields = {slot["name"]: slot for clue in strong for slot in clue["fields"]}
            return dict_of(ANY, fields.values())
        return shapes.union(strong) if strong else ANY

    def clues_from(self, function, depth, node, parent, grandparent):
        if isinstance(parent, ast.Attribute):
            return self.from_member(parent, grandparent)
        if isinstance(parent, ast.Call) and parent.func is node:
            is_spread = any(isinstance(arg, ast.Starred) for arg in parent.args)
            listens = len(parent.args) == 1 and isinstance(grandparent, ast.Expr) and not is_spread
            return [
                shapes.literal({"kind": "recorder"})
                if listens
                else shapes.callback(None if is_spread else len(parent.args))
            ]
        if isinstance(parent, (ast.Call, ast.keyword)):
            return self.from_argument(node, parent, grandparent, depth)
        if isinstance(parent, (ast.For, ast.comprehension)) and parent.iter is node:
            return [list_of(self.shape(function, parent.target, depth))]
        if isinstance(parent, ast.Subscript):
            key = getattr(parent.slice, "value", None)
            if parent.value is not node:
                return [weak(WHOLE), weak(STRING)]
            if isinstance(key, str):
                return [dict_of(ANY, [{"name": key, "shape": ANY}])]
            return [
                weak(list_of(ANY)),
                weak(STRING if isinstance(parent.slice, ast.Slice) or key == 0 else dict_of(ANY)),
            ]
        if isinstance(parent, ast.Compare):
            return self.from_comparison(node, parent)
        if isinstance(parent, (ast.BinOp, ast.AugAssign)):
            other = [shape_of_constant(part) for part in ast.iter_child_nodes(parent) if part is not node]
            if STRING in other or isinstance(getattr(parent, "left", None), ast.JoinedStr):
                return [STRING] if isinstance(parent.op, ast.Add) else []
            if isinstance(parent.op, (ast.BitAnd, ast.BitOr, ast.BitXor)):
                return [WHOLE] if any(other) else [weak(WHOLE), weak(list_of(WHOLE, "set"))]
            return [NUMBER if any(other) or not isinstance(parent.op, (ast.Add, ast.Mod)) else weak(NUMBER)]
        if isinstance(parent, ast.Slice):
            return [WHOLE]
        if isinstance(parent, ast.Starred):
            return [list_of(ANY)]
        if isinstance(parent, ast.BoolOp) and isinstance(grandparent, ast.Assign):
            return [*map(shape_of_constant, parent.values), *self.from_assignment(function, grandparent, depth)]
        if isinstance(parent, ast.Assign):
            return self.from_assignment(function, parent, depth)
        return []

    def from_member(self, member, call):
        name = member.attr
        key = getattr(call.args[0], "value", None) if name == "get" and getattr(call, "args", None) else None
        if isinstance(key, str):
            return [dict_of(ANY, [{"name": key, "shape": ANY}])]
        known = [shape for names, shape in METHODS if name in names]
        if self.owner and not name.startswith("__") and self.has_member(self.owner, name):
            return [*known, self.annotations.take(self.owner)]
        classes = [] if known or name.startswith("__") else filter(project.holds_class, list(self.scope.values()))
        return known or [self.annotations.take(cls) for cls in classes if self.has_member(cls, name)][:2]

    def has_member(self, cls, name):
        start = project.function_behind(cls.__init__)
        is_field = name in getattr(cls, "__annotations__", ()) or (start and name in start.__code__.co_names)
        return is_field or hasattr(cls, name)

    def from_comparison(self, node, comparison):
        others = [part for part in [comparison.left, *comparison.comparators] if part is not node]
        if isinstance(comparison.ops[0], (ast.In, ast.NotIn)):
            if comparison.left is node:
                return [shape_of_constant(part) for part in getattr(others[0], "elts", [])]
            return [weak(STRING if shape_of_constant(others[0]) == STRING else list_of(ANY)), weak(dict_of(ANY))]
        is_order = isinstance(comparison.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))
        return [*map(shape_of_constant, others), is_order and weak(NUMBER)]

    def from_assignment(self, function, assignment, depth):
        target = assignment.targets[0]
        if isinstance(target, ast.Tuple):
            return [self.shape(function, target, depth)]
        if isinstance(target, ast.Name):
            return self.clues(function, target.id, depth + 1)
        if not self.owner or getattr(getattr(target, "value", None), "id", "") != "self" or not last_name(target):
            return []
        methods = filter(None, map(project.function_behind, list(vars(self.owner).values())))
        return [
            clue for method in methods for clue in self.clues(project.node_of(method), f"self.{target.attr}", depth + 1)
        ]

    def from_argument(self, node, parent, grandparent, depth):
        call = grandparent if isinstance(parent, ast.keyword) else parent
        if not isinstance(call, ast.Call):
            return []
        name = last_name(call.func)
        place = parent.arg if isinstance(parent, ast.keyword) else call.args.index(node)
        if name == "isinstance" and place == 0 and len(call.args) == 2:
            kinds = [self.annotations.shape_of(kind) for kind in getattr(call.args[1], "elts", call.args[1:])]
            return [{"kind": "also", "shape": kind} for kind in kinds if kind not in (ANY, shapes.NEVER)]
        callee, is_bound = self.callee_of(call.func)
        if callee:
            arguments = callee.args
            names = [arg.arg for arg in arguments.posonlyargs + arguments.args][is_bound:]
            rest = arguments.vararg and isinstance(place, int) and place >= len(names)
            if rest:
                inner = self.clues(callee, arguments.vararg.arg, depth + 1)
                return [clue["item"] for clue in inner if clue["kind"] == "list" and clue["item"] != ANY]
            return self.clues(callee, dict(enumerate(names)).get(place, place), depth + 1)
        if place == "key" or (name in ("map", "filter") and place == 0):
            return [shapes.callback(1)]
        if name in ("getattr", "setattr", "hasattr"):
            wanted = getattr(call.args[1], "value", None) if len(call.args) > 1 else None
            return (
                [STRING]
                if place == 1
                else [{"kind": "also", "shape": shape} for names, shape in METHODS if wanted in names]
            )
        if name in ("min", "max") and len(call.args) > 1:
            return [NUMBER]
        if name == "len":
            return [weak(list_of(ANY)), weak(STRING)]
        if name in ITERATING and isinstance(place, int):
            item = {"sum": NUMBER, "join": STRING}.get(name, ANY)
            return [WHOLE if name == "islice" and place else list_of(item), name == "update" and dict_of(ANY)]
        return [shape for names, shape in ARGUMENTS if name in names]

    def callee_of(self, callee):
        """The syntax of the project's function that is called, and whether its first parameter is taken."""
        is_member = isinstance(callee, ast.Attribute) and last_name(callee.value) in ("self", "cls")
        thing = getattr(self.owner, callee.attr, None) if is_member else self.scope.get(getattr(callee, "id", None))
        if getattr(callee, "id", "") == "cls" or last_name(callee) == "__class__":
            thing = self.owner
        is_class = isinstance(thing, type)
        function = project.function_behind(thing.__init__ if is_class else thing)
        return function and project.node_of(function), is_member or is_class


BY_NAME = [
    (r"(is|has|use|with|allow|include|ignore|strict|reverse|verbose|force)(_\w+)?", BOOLEAN),
    (r"func|fn|function|callback|wrapped", shapes.callback()),
    (r"exc|exception|error|err|cause", shapes.sampled("Exception")),
    (r"cls|klass|\w*_(type|class|cls)", shapes.sampled("type")),
    (r"mod|module", shapes.sampled("ModuleType")),
    (r"dt|datetime", shapes.sampled("datetime")),
    (r"\w*(bytes|bytestring)", shapes.sampled("bytes")),
    (r"iterable|seq|sequence|items|values|src|data", list_of(ANY)),
    (r"mapping|\w*dict|options|config", dict_of(ANY)),
    (r"index|idx|size|count|n|length|limit|depth", WHOLE),
]


def clues_from_name(name):
    shape = next((shape for pattern, shape in BY_NAME if re.fullmatch(pattern, name)), None)
    return [{"kind": "also" if shape["kind"] == "code" else "weak", "shape": shape}] if shape else []


def keywords_read(function, name):
    """The keys that a function takes out of its `**name`, with the syntax of their defaults."""
    found = {}
    for _, parent, call in uses_in(function).get(name, []):
        parts = []
        if isinstance(parent, ast.Attribute) and parent.attr in ("get", "pop"):
            parts = getattr(call, "args", [])
        elif isinstance(parent, (ast.Subscript, ast.Compare)):
            parts = [getattr(parent, "slice", None) or parent.left]
        key = getattr(parts[0], "value", None) if parts else None
        if project.is_public_name(key):
            found.setdefault(key, shape_of_constant(parts[1]) if len(parts) > 1 else None)
    return found
