"""Waits for a job, then does what `python3 ARGUMENTS` would."""

import json
import os
import sys
import types

COMMON = "argparse pathlib typing datetime csv dataclasses shutil textwrap subprocess logging tempfile traceback".split()


def read(path):
    with open(path, "rb", buffering=0) as file:
        return file.read()


def take_job():
    for name in COMMON:
        if read("/dev/has-job") == b"\1":
            break
        __import__(name)
    return json.loads(read("/dev/job"))


def search_first(folder):
    """A script's own module wins over a library module of the same name, even one that was imported ahead."""
    extra = [path for path in os.environ.get("PYTHONPATH", "").split(":") if path]
    sys.path[0:1] = [folder]
    sys.path.extend(extra)
    own = {name[:-3] for name in os.listdir(folder) if name.endswith(".py")}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in own and ".zip/" in (getattr(module, "__file__", None) or ""):
            del sys.modules[name]


def run(args):
    while args and args[0].startswith("-") and args[0] not in ("-", "-c", "-m"):
        option = args.pop(0)
        if option in ("-V", "--version"):
            return print("Python", sys.version.split()[0])
        if option in ("-W", "-X"):
            args.pop(0)
    first, *rest = args or ["-"]
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    is_file = not first.startswith("-")
    if is_file and not os.path.isfile(first):
        print(f"python3: can't open file {first!r}: [Errno 2] No such file or directory", file=sys.stderr)
        sys.exit(2)
    search_first(os.path.dirname(os.path.realpath(first)) if is_file else os.getcwd())
    if first == "-m":
        import runpy

        sys.argv = rest
        return runpy._run_module_as_main(rest[0])
    if first == "-c":
        name, source = "<string>", rest.pop(0)
    elif first == "-":
        name, source = "<stdin>", sys.stdin.buffer.read()
    else:
        name = main.__file__ = os.path.abspath(first)
        source = read(name)
    sys.argv = [first, *rest]
    exec(compile(source, name, "exec"), main.__dict__)


def report(kind, error, trace):
    import traceback

    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace)


job = take_job()
os.environ.clear()
os.environ.update(job["env"])
os.chdir(job["cwd"])
sys.stdout.reconfigure(line_buffering=True)
sys.excepthook = report
run(job["args"])
