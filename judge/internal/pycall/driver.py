"""Load a submission, evaluate the call on standard input, and report what it returned.

The arguments are two limits, the program's folder, and its files, each after a word for its role.
report.go describes the report. This runs once for each test, so it imports only what is cheap.
"""
import sys

del sys.path[0]  # the working folder, whose files must not replace the modules below
import _ast
import builtins
import io
import os

MAX_SIZE, MAX_DEPTH, FOLDER = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
FILES = list(zip(sys.argv[4::2], sys.argv[5::2]))
MAX_PRINTED = 2000
CALL = "<the test>"
Module = type(sys)
Code = type(compile("", "", "exec"))


class Failure(Exception):
    """Its arguments are the kind and the text of a report."""


class AskedForInput(BaseException):
    """Raised by input(). It is no Exception, so that a loop that asks again does not catch it."""


class Printed(io.RawIOBase):
    """Stands for standard output, and keeps the start of what is written."""

    start = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: bytes) -> int:
        self.start += bytes(data[: MAX_PRINTED - len(self.start)])
        return len(data)


def refuse_input(prompt: object = "") -> str:
    raise AskedForInput


class Writer:
    """Writes a value as a literal. It uses only the built-in types' own methods, whatever a subclass defines."""

    def __init__(self) -> None:
        self.size = 0
        self.enclosing = set()

    def count(self, size: int) -> None:
        self.size += size
        if self.size > MAX_SIZE:
            raise Failure("unfit", "a value that takes more than %d MiB to write down" % (MAX_SIZE >> 20))

    def write(self, value: object) -> str:
        kind = type(value)
        for base in (int, float, str, bytes):
            if issubclass(kind, base):
                return self.scalar(value, bool if kind is bool else base)
        for base in (list, tuple, dict, set, frozenset):
            if issubclass(kind, base):
                return self.container(value, base)
        if value is None:
            return self.scalar(value, kind)
        return self.write(self.converted(value))

    def scalar(self, value: object, base: type) -> str:
        if base in (str, bytes) and base.__len__(value) > MAX_SIZE:
            self.count(MAX_SIZE + 1)
        is_long = base is int and int.bit_length(value) > 10000  # Python may refuse to write it in decimal.
        text = hex(value) if is_long else base.__repr__(value)
        self.count(len(text.encode()))
        return text

    def container(self, value: object, base: type) -> str:
        if id(value) in self.enclosing:
            raise Failure("unfit", "a %s that contains itself" % base.__name__)
        if len(self.enclosing) >= MAX_DEPTH:
            raise Failure("unfit", "a value that is nested more than %d deep" % MAX_DEPTH)
        pattern = {list: "[%s]", tuple: "(%s)", dict: "{%s}", set: "{%s}", frozenset: "frozenset({%s})"}[base]
        length = base.__len__(value)
        if base is tuple and length == 1:
            pattern = "(%s,)"
        if base is set and length == 0:
            pattern = "set(%s)"
        self.count(len(pattern) - 2 + max(length * (4 if base is dict else 2) - 2, 0))
        self.enclosing.add(id(value))
        if base is dict:
            items = [self.write(key) + ": " + self.write(item) for key, item in dict.items(value)]
        else:
            items = list(map(self.write, base.__iter__(value)))
        self.enclosing.remove(id(value))
        if base in (set, frozenset):
            items.sort()
        return pattern % ", ".join(items)

    def converted(self, value: object) -> object:
        """Return the built-in value that a value of the standard library or of NumPy equals."""

        def is_a(module: str, name: str) -> bool:
            return issubclass(type(value), getattr(sys.modules.get(module), name, ()))

        if type(value) is bytearray:
            return bytes(value)
        if is_a("fractions", "Fraction") or is_a("decimal", "Decimal"):
            return int(value) if abs(value) < float("inf") and value == int(value) else float(value)
        for name, base in (("integer", int), ("floating", float), ("bool_", bool)):
            if is_a("numpy", name):
                return base(value)
        what = "an object of type " + type(value).__name__
        raise Failure("unfit", "a value that holds " + what if self.enclosing else what)


def names_in(code: Code) -> set:
    """Return the global names and the attributes that the code mentions."""
    return set(code.co_names).union(*(names_in(inner) for inner in code.co_consts if isinstance(inner, Code)))


class Source:
    """A Python file, compiled one top-level statement at a time."""

    def __init__(self, name: str) -> None:
        self.path = os.path.join(FOLDER, name)
        self.module_name = os.path.splitext(os.path.normpath(name))[0].replace("/", ".").replace("__main__", "main")
        with open(self.path, "rb") as file:
            tree = compile(file.read(), self.path, "exec", _ast.PyCF_ONLY_AST)
        self.statements = []
        flags = 0
        for node in tree.body:
            if isinstance(node, _ast.ImportFrom) and node.module == "__future__":
                for feature in node.names:
                    flags |= getattr(__import__("__future__"), feature.name).compiler_flag
            self.statements.append((node, compile(_ast.Module([node], []), self.path, "exec", flags)))
        self.mentions = set().union(*(code.co_names for _, code in self.statements))
        self.definitions = {
            node.name: names_in(code)
            for node, code in self.statements
            if isinstance(node, (_ast.FunctionDef, _ast.ClassDef))
        }

    def is_demonstration(self, node: _ast.AST, code: Code) -> bool:
        """Report whether a statement only tries the functions out, or talks to the user."""
        if isinstance(node, _ast.Assert) or isinstance(node, _ast.Expr) and code.co_names[:1] == ("print",):
            return True
        if not isinstance(node, (_ast.Expr, _ast.While)):
            return False
        reached, waiting = set(), names_in(code)
        while waiting:
            name = waiting.pop()
            reached.add(name)
            waiting |= self.definitions.get(name, set()) - reached
        return "input" in reached

    def load(self, given: dict, errors: list) -> dict:
        """Run the file as a module that starts with the given names. Statements that fail are added to errors."""
        imported = sys.modules.get(self.module_name)
        if os.path.normpath(getattr(imported, "__file__", None) or "") == os.path.normpath(self.path):
            return vars(imported)
        module = Module(self.module_name)
        vars(module).update(given, __file__=self.path, __package__=self.module_name.rpartition(".")[0])
        if imported:  # A library has the name.
            module.__name__ = "submitted_" + self.module_name
        sys.modules[module.__name__] = module
        for node, code in self.statements:
            try:
                if not self.is_demonstration(node, code):
                    exec(code, vars(module))
            except BaseException as error:
                errors.append((code, error))
        return vars(module)


def public(names: dict) -> dict:
    return {name: value for name, value in names.items() if not name.startswith("__")}


def frames_in(role: str, error: BaseException) -> list:
    """Return the file, the line and the function of each frame that is in a file with the role."""
    paths = {os.path.normpath(os.path.join(FOLDER, name)) for its_role, name in FILES if its_role == role}
    frames, step = [], error.__traceback__
    while step:
        code = step.tb_frame.f_code
        if os.path.normpath(code.co_filename) in paths:
            frames.append((code.co_filename, step.tb_lineno, code.co_name))
        step = step.tb_next
    return frames


def describe(error: BaseException, role: str = "own") -> str:
    """Say what went wrong and where. The place is never in the test, which may be hidden."""
    place = "".join(" on line %d of %s" % (line, file) for file, line, _ in frames_in(role, error)[-1:])
    if isinstance(error, AskedForInput):
        return "asked for input%s; a test types nothing, so use the function's parameters" % place
    if isinstance(error, SystemExit):
        return "called exit()%s; use return to hand back the result" % place
    text = "raised %s%s" % (type(error).__name__, place)
    if isinstance(error, RecursionError):
        return text + ": the function calls itself too often; check that it reaches its base case"
    return (text + ": " + text_of(error)).rstrip(": ")


def text_of(error: BaseException) -> str:
    try:
        return str(error)[:500]
    except Exception:  # The program's own __str__ failed.
        return ""


def print_traceback(error: BaseException) -> None:
    """Write the submission's frames and the error as Python does. Grading reads that for faults of the host."""
    frames = frames_in("own", error)[-10:]
    if frames:
        os.write(2, b"Traceback (most recent call last):\n")
    for file, line, function in frames:
        with open(file, "rb") as source:
            text = b"".join(source.read().splitlines()[line - 1 : line]).strip()[:200]
        os.write(2, os.fsencode('  File "%s", line %d, in %s\n    ' % (file, line, function)) + text + b"\n")
    if frames and isinstance(error, Exception):
        os.write(2, ("%s: %s\n" % (type(error).__name__, text_of(error))).encode("utf-8", "replace"))


def undefined(name: str, own: dict) -> Failure:
    import difflib

    functions = {key.lower(): key for key, value in own.items() if callable(value)}
    advice = "define it at the top level, with no indentation"
    for close in difflib.get_close_matches(name.lower(), functions, 1):
        advice = "it has %s, so check the spelling" % functions[close]
    return Failure("failed", "the program does not define %s; %s" % (name, advice))


def is_named_after_library() -> bool:
    """Report whether the judge named a lone file after an installed module that the problem's files import."""
    own = [os.path.basename(name)[:-3] for role, name in FILES if role == "own"]
    if len(own) != 1 or "." in own[0] or all(role != "caller" for role, _ in FILES):
        return False
    import importlib.util

    return importlib.util.find_spec(own[0]) is not None


class Call:
    """A test's code: any statements, and then the expression whose value is checked."""

    def __init__(self, text: bytes) -> None:
        *statements, last = compile(text.strip(), CALL, "exec", _ast.PyCF_ONLY_AST).body
        if not isinstance(last, _ast.Expr):
            raise SyntaxError("it must end with an expression, whose value is checked")
        self.statements = compile(_ast.Module(statements, []), CALL, "exec")
        self.expression = compile(_ast.Expression(last.value), CALL, "eval")
        self.names = names_in(self.statements) | names_in(self.expression)
        self.given = {}  # the names that the problem's files define
        self.errors = []  # the submission's top-level statements that failed

    def load_problem(self) -> None:
        if is_named_after_library():  # Then no file of the problem means to import the submission.
            FILES[:] = [("library" if role == "caller" else role, name) for role, name in FILES]
            sys.path.append(FOLDER + "/.")
        else:
            sys.path.insert(0, FOLDER + "/.")
        for role, name in FILES:
            if role == "library":
                self.given.update(public(Source(name).load({}, self.errors)))
            if self.errors:
                raise Failure("setup", "the problem's included file " + describe(self.errors[0][1], role))

    def load_submission(self) -> dict:
        """Return the names that the call can use."""
        sources = [Source(name) for role, name in FILES if role == "own"]
        # A function that is assigned or imported is mentioned, but is not among the definitions.
        chosen = [max(sources, key=lambda s: (len(self.names & set(s.definitions)), len(self.names & s.mentions)))]
        for source in sources:
            if any(all(name not in c.definitions for c in chosen) for name in self.names & set(source.definitions)):
                chosen.append(source)
        own = {}
        for source in reversed(chosen):
            if "." in source.module_name:
                sys.path.insert(0, os.path.dirname(source.path))
            own.update(public(source.load(self.given, self.errors)))
        own = {name: value for name, value in own.items() if name not in self.given or self.given[name] is not value}
        for role, name in FILES:
            if role == "caller":
                source = Source(name)
                if self.names & set(source.definitions) - set(own):
                    own = {**public(source.load(self.given, self.errors)), **own}
        # A variable of the submission does not hide one of the problem's, or a built-in.
        names = {name: value for name, value in own.items() if callable(value) or not self.is_provided(name)}
        if not self.names & set(names):
            # Without this, an empty program would pass a test of a function such as max.
            mentioned = self.statements.co_names + self.expression.co_names + tuple(sorted(self.names))
            likely = sorted(mentioned, key=lambda name: (self.is_provided(name), hasattr(builtins, name)))
            raise undefined(likely[0] if likely else "what the test calls", own)
        return {**self.given, **names}

    def is_provided(self, name: str) -> bool:
        return name in self.given or hasattr(builtins, name)

    def evaluate(self, names: dict) -> object:
        try:
            exec(self.statements, names)
            return eval(self.expression, names)
        except MemoryError:
            raise
        except BaseException as error:
            if isinstance(error, NameError) and not frames_in("own", error) and str(error).startswith("name '"):
                raise undefined(str(error).split("'")[1], names)
            print_traceback(error)
            raise Failure("failed", "the call " + describe(error))

    def earlier_cause(self, message: str) -> str:
        """Describe a failed top-level statement that should have defined a name that the message mentions."""
        words = set(message.replace("'", " ").replace(";", " ").split())
        for code, error in self.errors:
            is_star_import = ("*",) in code.co_consts
            if words & set(code.co_names) or is_star_import:
                print_traceback(error)
                return "\nbefore the call, the code outside the functions " + describe(error)
        return ""


def main() -> None:
    report = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace", newline="\n")
    os.dup2(2, 1)
    printed = Printed()
    stdout = sys.stdout = io.TextIOWrapper(io.BufferedWriter(printed), "utf-8", "replace")
    builtins.input = refuse_input
    sys.argv[1:] = []

    def finish(kind: str, text: str) -> None:
        report.write("%s\n%r\n%s" % (kind, printed.start.decode("utf-8", "replace"), text))
        report.flush()
        os._exit(0)  # Threads and exit handlers are not waited for.

    def flush() -> None:
        try:
            stdout.flush()
        except ValueError:  # The program closed it.
            pass

    try:
        call = Call(sys.stdin.buffer.read())
        call.load_problem()
    except (SyntaxError, ValueError) as error:
        finish("setup", "the call or an included file is not valid Python: %s" % error)
    except Failure as failure:
        finish(*failure.args)
    report.write("ready\n")
    report.flush()
    try:
        try:
            names = call.load_submission()
        finally:
            flush()
            printed.start = b""
        try:
            value = call.evaluate(names)
        finally:
            flush()
        finish("returned", Writer().write(value))
    except Failure as failure:
        kind, text = failure.args
        finish(kind, text + (call.earlier_cause(text) if "define" in text else ""))


main()
