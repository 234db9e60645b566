"""Which global names a piece of code reads, binds and changes, without running it."""

import ast
from dataclasses import dataclass, field

SCOPES = (
    ast.FunctionDef | ast.ClassDef | ast.Lambda | ast.ListComp | ast.SetComp
    | ast.DictComp | ast.GeneratorExp
)  # fmt: skip
HARMLESS_CALLS = ("print", "check", "assert_", "np.testing.")


@dataclass
class Names:
    """`carried` maps a function to the globals that a later call of it will read."""

    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    carried: dict[str, set[str]] = field(default_factory=dict)
    generators: set[str] = field(default_factory=set)
    imports: dict[str, str] = field(default_factory=dict)


def names_in(code: str) -> Names:
    """A name counts as read only if the code has not bound it first."""
    names = Names()
    try:
        _visit(ast.parse(code), names)
    except (SyntaxError, ValueError, RecursionError):
        return Names()  # Running the code reports this better.
    return names


def imported(node: ast.Import | ast.ImportFrom) -> dict[str, str]:
    """Map each name that an import binds to its dotted source."""
    if isinstance(node, ast.ImportFrom):
        return {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    return {a.asname or a.name.partition(".")[0]: a.name for a in node.names}


def _visit(node: ast.AST, names: Names) -> None:
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import() | ast.ImportFrom():
            names.imports |= imported(node)
            names.binds |= set(imported(node))
        case ast.Name(name, ast.Store()):
            names.binds.add(name)
        case ast.Name(name):
            names.reads |= {name} - names.binds
        case ast.ExceptHandler(name=str(name)):
            names.binds.add(name)
        case ast.Subscript(base, _, ast.Store()) | ast.Attribute(base, _, ast.Store()):
            names.changes |= _root(base)
        case ast.AugAssign(target):
            names.reads |= _root(target) - names.binds
        case ast.Expr(ast.Call(function, arguments)):
            _note_effects(function, arguments, names)
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
            children.sort(key=lambda child: child is not node.value)
            _note_value(node, names)
        case ast.For():
            children.sort(key=lambda child: child is not node.iter)
    if isinstance(node, SCOPES):
        names.reads |= _free(node) - names.binds - {getattr(node, "name", "")}
        names.imports |= {f" {source}": source for source in _sources(node)}
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.binds.add(node.name)
            names.carried[node.name] = _free(node)
        return
    for child in children:
        _visit(child, names)


def _note_effects(function: ast.expr, arguments: list[ast.expr], names: Names) -> None:
    """A call whose value is dropped may change its object or its first argument."""
    called = ast.unparse(function)
    if called.startswith(HARMLESS_CALLS):
        return
    if isinstance(function, ast.Attribute):
        is_setting = called.startswith("np.set")
        names.changes |= _root(function) - (set() if is_setting else {"np"})
    for argument in arguments[:1]:
        names.changes |= _root(argument)


def _note_value(node: ast.Assign | ast.AnnAssign | ast.NamedExpr, names: Names) -> None:
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    for name in (target.id for target in targets if isinstance(target, ast.Name)):
        match node.value:
            case ast.Call(function) if ast.unparse(function).endswith("default_rng"):
                names.generators.add(name)
            case ast.expr() as value:
                lambdas = [n for n in ast.walk(value) if isinstance(n, ast.Lambda)]
                names.carried[name] = {free for n in lambdas for free in _free(n)}


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _sources(scope: ast.AST) -> list[str]:
    imports = [n for n in ast.walk(scope) if isinstance(n, ast.Import | ast.ImportFrom)]
    return [source for node in imports for source in imported(node).values()]


def _free(scope: ast.AST) -> set[str]:
    """The names that a function, class or comprehension takes from outside."""
    outside: list[ast.AST] = []
    if isinstance(scope, ast.FunctionDef | ast.Lambda):
        outside += filter(None, [*scope.args.defaults, *scope.args.kw_defaults])
    elif generators := getattr(scope, "generators", None):
        outside.append(generators[0].iter)
    read: set[str] = set()
    local: set[str] = set()
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        match node := waiting.pop():
            case ast.Name(name, ast.Store()) | ast.arg(name):
                local.add(name)
            case ast.ExceptHandler(name=str(name)):
                local.add(name)
            case ast.Name(name):
                read.add(name)
            case ast.Import() | ast.ImportFrom():
                local |= set(imported(node))
        if isinstance(node, SCOPES):
            read |= _free(node)
            local.add(getattr(node, "name", ""))
        else:
            waiting += ast.iter_child_nodes(node)
    early = {name for node in outside for name in _free(ast.Expression(node))}  # type: ignore[arg-type]
    return read - local | early
