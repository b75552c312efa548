"""Runs pytest for the judge. The arguments and the events are described in package suite."""

import sys

ROOT = sys.path.pop(0)  # It holds the submission, which must not stand in for a library.

import builtins
import gc
import os
import resource
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

TOKEN, MODE, TEST_FILE, MODULES, *WANTED = sys.argv[1:]
SUBMITTED = MODULES.split()
TEST_PATH = os.path.join(ROOT, TEST_FILE)
TEST_PATHS = (TEST_PATH, os.path.join(ROOT, "conftest.py"))
DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
UNUSED_PLUGINS = "cacheprovider stepwise junitxml pastebin doctest freeze_support setuponly setupplan faulthandler"

# The tests and the submission get an empty input, and cannot close or capture these copies by accident.
STEPS, EVENTS = os.dup(0), os.dup(2)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
sys.argv[:] = [TEST_FILE]


def cpu_micros() -> int:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return int(sum(usage.ru_utime + usage.ru_stime for usage in usages) * 1e6)


def emit(kind: str, case: str = "", text: str = "", write=os.write) -> None:
    line = f"\n{TOKEN}\t{kind}\t{case}\t{cpu_micros()}\t" + text.replace(ROOT + "/", "").replace("\n", "\v")
    write(EVENTS, line.encode(errors="replace")[:4000] + b"\n")


def stop(kind: str, text: str) -> None:
    emit(kind, text=text)
    os._exit(0)


def describe(error: BaseException) -> str:
    """Names an exception, and the last line of the submission that it passed."""
    place, frame = "", error.__traceback__
    while frame:
        path = frame.tb_frame.f_code.co_filename
        if path.startswith(ROOT + "/") and path != __file__ and (path not in TEST_PATHS or MODE != "run"):
            place = f" ({path}, line {frame.tb_lineno})"
        frame = frame.tb_next
    if isinstance(error, SystemExit):
        return f"the program called exit(){place}"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return f"the program called input(), but this test gives it no input{place}"
    return f"{type(error).__name__}: {error}"[:2000].removesuffix(": ") + place


class Undefined(BaseException):
    """The tests use a name that the submission lacks. No test catches this by expecting an Exception."""


class Placeholder(type):
    """A class that stands for a name of the submission. It has every ordinary attribute."""

    def __getattr__(cls, name: str) -> type:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return type(cls)(name, (), {})


class Absent(Placeholder):
    """A placeholder for a name that the submission should have defined."""

    def __call__(cls, *args: object, **named: object) -> None:
        raise Undefined(f"the submission does not define {cls.__name__}")


class PlaceholderModule(ModuleType):
    """Stands for a module of the submission while the cases are listed without a reference."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return Placeholder(name, (), {})


class PlaceholderLoader:
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return PlaceholderModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


class ScriptLoader(SourceFileLoader):
    """Loads a module's definitions even if a script among them reads input, exits or fails."""

    failure: "Exception | None" = None  # The first that was passed over. It may be why a case fails.

    def exec_module(self, module: ModuleType) -> None:
        try:
            super().exec_module(module)
        except (ImportError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            frame = error.__traceback__
            while frame and frame.tb_frame.f_globals is not vars(module):
                frame = frame.tb_next
            if isinstance(error, (EOFError, SystemExit)):
                emit("script", module.__name__)
            elif frame and MODE == "run":
                ScriptLoader.failure = ScriptLoader.failure or error
                emit("raised", module.__name__)
            else:
                raise  # The file does not compile, or it is the reference's.
            self.define_after(frame.tb_lineno, module)

    def define_after(self, line: int, module: ModuleType) -> None:
        import __future__
        import ast

        kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign,
                 ast.AnnAssign)
        flags = self.get_code(self.name).co_flags & __future__.annotations.compiler_flag
        for statement in ast.parse(self.get_data(self.path)).body:
            if statement.lineno > line and isinstance(statement, kinds):
                try:
                    exec(compile(ast.Module([statement], []), self.path, "exec", flags, True), vars(module))
                except ModuleNotFoundError:
                    if ScriptLoader.failure:
                        raise  # Grading must learn of a library that the host lacks.
                except (Exception, SystemExit):
                    pass  # It needs what the script would have read.


class SubmissionFinder:
    """Finds the submitted modules that the tests import, ahead of any library of the same name."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name.partition(".")[0] not in SUBMITTED:
            return None
        if MODE == "list-alone":
            return ModuleSpec(name, PlaceholderLoader(), is_package=True)
        spec = PathFinder.find_spec(name, path or [ROOT])
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = ScriptLoader(name, spec.origin)
        return spec


real_import = builtins.__import__


def import_with_placeholders(name: str, scope=None, local=None, fromlist=(), level: int = 0) -> ModuleType:
    """Lets the test file import names that the submission lacks, so that only the cases that use them fail."""
    module = real_import(name, scope, local, fromlist, level)
    if not fromlist or name.partition(".")[0] not in SUBMITTED or (scope or {}).get("__file__") not in TEST_PATHS:
        return module
    if all(wanted == "*" or hasattr(module, wanted) for wanted in fromlist):
        return module
    view = ModuleType(name)
    for wanted in fromlist:
        setattr(view, wanted, getattr(module, wanted, Absent(wanted, (), {})))
    return view


def nested_code(code: CodeType) -> "list[CodeType]":
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [code, *(each for constant in inner for each in nested_code(constant))]


def absent_names(item: "pytest.Item") -> "list[str]":
    """Lists the names that a case mentions and the submission lacks."""
    code = getattr(getattr(item, "function", None), "__code__", None)
    values = [vars(item.module).get(name) for each in (nested_code(code) if code else []) for name in each.co_names]
    values += getattr(getattr(item, "callspec", None), "params", {}).values()
    return [value.__name__ for value in values if type(value) is Absent]


def identify(items: "list[pytest.Item]") -> "dict[str, pytest.Item]":
    """Numbers parametrised cases, as pytest's own ids may depend on the submission's values."""
    cases, counts = {}, {}
    for item in items:
        function = item.nodeid.partition("::")[2].partition("[")[0].replace("::", ".")
        counts[function] = counts.get(function, 0) + 1
        cases[f"{function}#{counts[function]}"] = item
    return cases


def list_imports() -> None:
    """Reports each module that the tests import or name, and whether the host or the problem has it."""
    import ast
    from importlib.util import find_spec

    sys.path.append(ROOT)
    for path in filter(os.path.exists, TEST_PATHS):
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
        conditional = {node for top in tree.body if isinstance(top, ast.If) for node in ast.walk(top)}
        for node in ast.walk(tree):
            names, kind = [], "conditional" if node in conditional else "import"
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module]
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "run_module")):
                names = [arg.value for arg in node.args[:1] if isinstance(arg, ast.Constant)]
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.endswith(".py"):
                names, kind = [os.path.basename(node.value)[:-3]], "mention"
            for name in filter(str.isidentifier, (name.partition(".")[0] for name in names)):
                emit(kind, name, "found" if name in sys.modules or find_spec(name) else "")


def check_names(module: ModuleType) -> None:
    """Stops if the test file uses a name that nothing defines."""
    import dis

    with open(TEST_PATH, "rb") as file:
        codes = nested_code(compile(file.read(), TEST_PATH, "exec", dont_inherit=True))
    steps = [(code, step) for code in codes for step in dis.get_instructions(code)]
    if any("IMPORT_STAR" in step.opname + step.argrepr for _, step in steps):
        return
    known = {*vars(module), *vars(builtins), *(step.argval for _, step in steps if step.opname == "STORE_GLOBAL")}
    for code, step in steps:
        if step.opname == "LOAD_GLOBAL" and step.argval not in known:
            stop("abort", f"{code.co_name} uses the name {step.argval}, which the file neither defines nor imports")


def list_cases(cases: "dict[str, pytest.Item]") -> None:
    import inspect

    from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

    for module in {item.module for item in cases.values()}:
        check_names(module)
    for case, item in cases.items():
        flags = ("__unittest_skip__", "__unittest_expecting_failure__")
        if evaluate_skip_marks(item) or evaluate_xfail_marks(item) or any(
                getattr(owner, flag, False) for owner in (item.cls, item.function) for flag in flags):
            emit("skip", case)
            continue
        for name in absent_names(item):
            stop("abort", f"it imports {name}, which the reference does not define")
        given = {"request", *item._fixtureinfo.name2fixturedefs, *getattr(getattr(item, "callspec", 0), "params", ())}
        for name in sorted(set(item.fixturenames) - given):
            stop("abort", f"{item.name} asks for the fixture {name}, which nothing defines; "
                 "name the plugin that has it in pytest_plugins")
        is_plain = not hasattr(item.cls, "doCleanups") and not {"asyncio", "anyio"} & {*item.keywords}
        if is_plain and inspect.iscoroutinefunction(item.function):
            stop("abort", f"{item.name} is async, which pytest alone cannot run; call asyncio.run in a plain test")
        function, bracket, parameters = item.nodeid.partition("::")[2].partition("[")
        emit("case", case, function.replace("::", ".") + bracket + parameters)


def reopen_streams() -> None:
    """Replaces the standard streams that the submission has closed, as exit() does with the input."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(getattr(sys, name), "closed", False):
            setattr(sys, name, open(number, "w" if number else "r", closefd=False))


class Plugin:
    """Runs the wanted cases in place of pytest's own loop."""

    failure: "tuple[str, str] | None" = None

    def pytest_exception_interact(self, call: "pytest.CallInfo") -> None:
        if call.when == "collect":
            error = call.excinfo.value
            stop("abort", describe(error.__cause__ or error if type(error).__name__ == "CollectError" else error))

    def pytest_runtest_logreport(self, report: "pytest.TestReport") -> None:
        if report.skipped or hasattr(report, "wasxfail"):
            self.failure = self.failure or ("fail", "the case was skipped, and so has not passed")
        elif report.failed:
            self.failure = self.failure or ("fail", report.longreprtext.strip().rpartition("\n")[2])

    def pytest_runtest_makereport(self, call: "pytest.CallInfo") -> None:
        error = call.excinfo and call.excinfo.value
        if self.failure or error is None or type(error).__name__ in ("Skipped", "SkipTest", "XFailed"):
            return
        if isinstance(error, MemoryError):
            stop("memory", "MemoryError")
        if isinstance(error, (AssertionError, pytest.fail.Exception)):
            self.failure = ("fail", str(error) or describe(error))
        else:
            self.failure = ("error", str(error) if isinstance(error, Undefined) else describe(error))

    def pytest_runtestloop(self, session: "pytest.Session") -> None:
        builtins.__import__ = real_import
        cases = identify(session.items)
        if MODE != "run":
            list_cases(cases)
            stop("done", "")
        wanted = [case for case in WANTED if case in cases]
        for case, following in zip(wanted, [*wanted[1:], None]):
            item = cases[case]
            reopen_streams()
            os.read(STEPS, 1)
            emit("start", case)
            self.failure = None
            for name in absent_names(item)[:1]:
                self.failure = ("error", f"the submission does not define {name}")
            item.ihook.pytest_runtest_protocol(item=item, nextitem=cases.get(following))
            kind, text = self.failure or ("pass", "")
            if kind != "pass" and ScriptLoader.failure:
                text = f"{text[:1800]}\nEarlier, the import of the submission raised:\n{describe(ScriptLoader.failure)}"
                if isinstance(ScriptLoader.failure, OSError):
                    kind = "error"  # Grading looks among crashes for a file that the problem should have included.
            emit(kind, case, text)
        stop("done", "")

    def pytest_collection(self) -> None:
        sys.stdout = sys.__stdout__
        gc.freeze()
        gc.enable()


def check_syntax() -> None:
    import traceback

    for name in SUBMITTED:
        path = os.path.join(ROOT, name + ".py")
        try:
            with open(path, "rb") as file:
                compile(file.read(), path, "exec", dont_inherit=True)
        except FileNotFoundError:
            pass  # It is a package.
        except (SyntaxError, ValueError) as error:
            stop("syntax", "".join(traceback.format_exception_only(type(error), error)))


def main() -> None:
    emit("ready")
    if MODE == "imports":
        list_imports()
        stop("done", "")
    check_syntax()
    emit("parsed")
    sys.path.append(ROOT)
    for name in SUBMITTED:
        sys.modules.pop(name, None)
    sys.meta_path.insert(0, SubmissionFinder())
    builtins.__import__ = import_with_placeholders
    sys.stdout = open(os.devnull, "w")  # pytest keeps this for its own report, so no case can close or capture it.
    options = ["-c", os.devnull, "--rootdir", ROOT, "--confcutdir", ROOT, "--import-mode=importlib", "--capture=no",
               "--tb=native", "-q", "-p", "no:warnings", *(f"-pno:{name}" for name in UNUSED_PLUGINS.split())]
    code = pytest.main([*options, TEST_PATH], [Plugin()])
    stop("ended", f"pytest ended early, with code {int(code)}")


gc.disable()  # Nothing that pytest makes while it starts is garbage.
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
if not PathFinder.find_spec("pytest") and PathFinder.find_spec("pytest", [DEBIAN_PACKAGES]):
    sys.path.append(DEBIAN_PACKAGES)  # pytest is pure Python, so Debian's serves any python3.
if not PathFinder.find_spec("pytest"):
    stop("missing", sys.executable)
if MODE != "imports":
    import pytest
try:
    main()
except Exception as failure:
    stop("abort", describe(failure))
