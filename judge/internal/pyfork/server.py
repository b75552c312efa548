"""Forks runs of the Python program sys.argv[1]. The Go package warm explains how the processes cooperate.

The sandbox's forkServer states the protocol. Any error ends the server, and the judge then runs the program cold.
"""

import sys

del sys.path[0]  # Nothing but the library may be imported before the fork.

import _socket
import atexit
import gc
import os
import resource
import time

# Importing these starts no thread, opens no file for good, and reads neither the arguments nor the streams.
PRELOADABLE = set(
    """abc argparse array bisect cmath collections contextlib copy dataclasses datetime decimal enum fractions functools
    graphlib hashlib heapq itertools json math numbers numpy operator pathlib pprint queue random re statistics string
    struct textwrap threading traceback types typing""".split()
)
SOCKET = 3
MAX_REQUEST = 1 << 14
WAIT_ALL = 0x40000000  # __WALL of wait4(2)
ModuleType = type(sys)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def preload(source: bytes, folder: str) -> None:
    """Imports the library modules that the main file imports at its top level, as every cold run does too.

    Any other could supply a submodule that the program uses and forgot to import, and so hide that failure.
    """
    for line in source.decode("latin-1").splitlines():
        if line.startswith(("import ", "from ")):
            words = line.partition("#")[0].replace(",", " ").replace(";", " ").split()
            for module in sorted(PRELOADABLE.intersection(words[:2] if words[0] == "from" else words)):
                __import__(module)
    names = os.listdir(folder)
    if any(name.partition(".")[0] in sys.modules for name in names if name != "__main__.py"):
        sys.exit("a file of the program hides a module of the library")


def serve(startup: float) -> None:
    """Forks one child after another, and returns only in a child. Each is charged the time of the start-up."""
    total = 0.0
    while True:
        pid = os.fork()
        if pid == 0:
            return
        _, status = os.waitpid(pid, 0)  # os.wait4 would touch twice as many pages.
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        before = total
        total = used.ru_utime + used.ru_stime
        try:
            os.waitpid(-1, os.WNOHANG | WAIT_ALL)
        except ChildProcessError:
            os.write(SOCKET, b"%d %d %d" % (status, (startup + total - before) * 1e6, used.ru_maxrss))
        else:
            os._exit(1)  # The run has left a process behind.


def receive(socket: _socket.socket) -> None:
    """Takes the arguments of a run. Its streams arrive as the lowest free descriptors, which are 0, 1 and 2."""
    request, _, flags, _ = socket.recvmsg(MAX_REQUEST, _socket.CMSG_SPACE(3 * 4))
    socket.close()
    if flags or not request:
        os._exit(1)
    command = request.decode(sys.getfilesystemencoding(), "surrogateescape").split("\0")[:-1]
    sys.orig_argv = command
    sys.argv = command[2:]  # after "python3 -B"
    if "numpy.random" in sys.modules:  # The module random seeds itself again after a fork.
        sys.modules["numpy.random"].seed()


def run(code: object, attributes: dict) -> int:
    """Runs the program as __main__, and returns its exit code. The judge repeats a failed run, so it is not shown."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__dict__.update(attributes)
    try:
        exec(code, main.__dict__)
    except SystemExit as stop:
        if stop.code is not None:
            return stop.code if isinstance(stop.code, int) else 1
    except BaseException:
        return 1
    return 0


def flush() -> None:
    for stream in sys.stdout, sys.stderr:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def finalize() -> None:
    """Does what a program can notice of the interpreter's exit. The real one would copy nearly every shared page."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # Destroying the program's objects flushes the files that it has left open. The first collection puts them in
    # order, so that a file is closed after the buffers around it.
    gc.collect()
    sys.stdout = sys.__stdout__
    sys.stderr = sys.__stderr__
    while sys.modules.popitem()[0] != "__main__":  # It was the first module that the run added.
        pass
    gc.collect()
    flush()


def main() -> None:
    if sys.implementation.name != "cpython":
        sys.exit("only CPython is forked")
    del os.environ["LD_BIND_NOW"]
    path = sys.argv[1]
    folder = os.path.dirname(os.path.realpath(path))
    source = read(path)
    code = compile(source, path, "exec", dont_inherit=True)
    preload(source, folder)
    sys.path.insert(0, folder)
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    attributes = {"__loader__": loader, "__annotations__": {}, "__builtins__": sys.modules["builtins"]}
    attributes.update(__file__=path, __cached__=None)
    del sys.modules["__main__"]
    socket = _socket.socket(fileno=SOCKET)
    flush()
    os.closerange(0, SOCKET)
    gc.collect()
    gc.freeze()  # A child's collections then leave the shared objects alone.

    os.write(SOCKET, b"0 0 0")
    serve(time.process_time())
    exit_code = 1
    try:
        receive(socket)
        status = run(code, attributes)
        finalize()
        exit_code = status & 0xFF
    finally:
        os._exit(exit_code)


main()
