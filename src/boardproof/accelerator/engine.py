"""Compiled copies of plain Python loops, of the sort that `kernel/evidence/loops.py` describes.

Importing numba takes longer than most jobs do. So the machine code that it makes is kept in the
user's cache folder, and later runs load that with llvmlite alone.
"""

import os
import sys
import time
from array import array
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from threading import RLock
from types import FunctionType
from typing import Any

from ..kernel.evidence import bits
from ..kernel.evidence.bits import FrozenSets, Sets
from ..kernel.evidence.loops import Loop

WORTH_LOADING = 100_000  # microseconds of plain Python that are slower than loading llvmlite
WORTH_CALLING = 4_000  # the same, once it is loaded
WIDTHS = (1, 2, 4, 8, 16, 32, 64)  # of sets, in words; vectors of other lengths are far slower
IMPORTED = time.time()
LOADING = RLock()  # so that threads which want the same loop compile it once


def fastest(function: Loop, cost: int) -> Loop:
    """The function or its compiled copy, for a job of `cost` microseconds as plain Python."""
    if cost < (WORTH_CALLING if "llvmlite.binding" in sys.modules else WORTH_LOADING):
        return function
    return compiled(function)


@cache
def _has_numba() -> bool:
    is_disabled = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")  # numba's own switch
    return find_spec("numba") is not None and not is_disabled


def compiled(function: Loop) -> Loop:
    return partial(_call, function) if _has_numba() else function


def _call(function: Loop, *arguments: Any) -> int:
    import ctypes

    words, held = array("q"), list[Any]()

    def passed(value: Any) -> Any:
        """Append the value to `words`, as a number or as an address and a length. Give its type."""
        if isinstance(value, tuple) and not isinstance(value, FrozenSets):
            return type(value), *map(passed, value)
        if isinstance(value, int):
            words.append(value)
            return "int"
        kind: Any = value.typecode if isinstance(value, array) else "B"
        if isinstance(value, FrozenSets):
            value.converted = value.converted or _packed(value)
            kind, address, _ = value.converted
        elif isinstance(value, Sets):
            kind, address, buffer = _packed(value)
            held.append(buffer)
        elif isinstance(value, bytes):
            address = ctypes.cast(ctypes.c_char_p(value), ctypes.c_void_p).value or 0
        else:
            address = ctypes.addressof((ctypes.c_char * 0).from_buffer(value))
        words.extend([address, len(value)])
        return kind

    kinds = passed(arguments)
    with LOADING:
        loaded = _loaded_if_possible(function, kinds)
    if loaded is None:
        return function(*arguments)
    _, entry = loaded
    result, fault = ctypes.c_int64(), ctypes.c_void_p()
    if entry(ctypes.addressof(result), ctypes.addressof(fault), words.buffer_info()[0]):
        raise RuntimeError(f"the compiled {function.__name__} raised an exception")
    return result.value


def _packed(sets: Sets | FrozenSets) -> tuple[int, int, Any]:
    """The words in each set, the address of the first, and the buffer that holds them all."""
    import ctypes

    width = next(words for words in WIDTHS if 64 * words >= sets.size)
    empty = bytes(8 * width)
    content = b"".join([x.to_bytes(8 * width, sys.byteorder) if x else empty for x in sets])
    buffer = ctypes.create_string_buffer(len(content) + 64)
    start = ctypes.addressof(buffer) + 63 & -64  # a set across two cache lines is slow
    return width, ctypes.memmove(start, content, len(content)), buffer


@cache
def _loaded_if_possible(function: Loop, kinds: Any) -> tuple[Any, Loop] | None:
    try:
        return _loaded(function, kinds)
    except ImportError as error:  # as when NumPy is too new for numba
        _warn_once(f"numba cannot be loaded, so loops run in plain Python, far slower: {error}")
        return None


@cache
def _warn_once(message: str) -> None:
    print(message, file=sys.stderr)


def _globals_used(function: Loop) -> dict[str, Any]:
    return {name: function.__globals__.get(name) for name in function.__code__.co_names}


def _call_graph(function: Loop) -> dict[Loop, dict[str, Loop]]:
    """What the function and its callees each call by name. The functions of `bits` are built in."""
    calls, pending = dict[Loop, dict[str, Loop]](), [function]
    while pending:
        caller = pending.pop()
        calls[caller] = {
            name: value
            for name, value in _globals_used(caller).items()
            if isinstance(value, FunctionType) and value.__module__ != bits.__name__
        }
        pending += [callee for callee in calls[caller].values() if callee not in calls]
    return calls


def _constants(function: Loop) -> dict[str, Any]:
    """The constants and named tuples that it uses, which may be defined in another file."""
    return {
        name: getattr(value, "_fields", value)
        for name, value in _globals_used(function).items()
        if isinstance(value, int | float | tuple) or hasattr(value, "_fields")
    }


def _field_names(kind: Any) -> Any:
    """Those of each named tuple among the arguments, since machine code knows only their order."""
    if not isinstance(kind, tuple):
        return None
    return getattr(kind[0], "_fields", None), *map(_field_names, kind[1:])


def _loaded(function: Loop, kinds: Any) -> tuple[Any, Loop]:
    """The function for arguments of these types, and the engine that holds its code."""
    import ctypes

    import llvmlite
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    host = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    machine = binding.Target.from_default_triple().create_target_machine(*host, opt=3, jit=True)
    ours = [*sorted(Path(__file__).parent.glob("*.py")), Path(bits.__file__)]
    calls = _call_graph(function)
    sources = [*ours, *sorted({Path(each.__code__.co_filename) for each in calls})]
    texts = [path.read_bytes() for path in sources]
    loop = [function.__name__, texts, [*map(_constants, calls)], kinds, _field_names(kinds)]
    key = sha256(repr([loop, host, llvmlite.__version__]).encode())
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "boardproof")
    path, content = folder / key.hexdigest()[:32], b""
    # A source that has changed since it was imported is not the text that runs here.
    changed = any(IMPORTED < source.stat().st_ctime < time.time() for source in sources)
    cached = folder.is_absolute() and not changed
    with suppress(OSError):
        if cached and path.stat().st_uid == os.getuid():
            content = path.read_bytes()
    if content[:32] != sha256(key.digest() + content[32:]).digest():  # missing, torn or damaged
        from .lowering import machine_code

        code = machine_code(function, calls, kinds, machine)
        content = sha256(key.digest() + code).digest() + code
        with suppress(OSError):
            if cached:
                folder.mkdir(0o700, parents=True, exist_ok=True)
                path.write_bytes(content)
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(content[32:]))
    engine.finalize_object()
    prototype = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 3)
    return engine, prototype(engine.get_function_address("entry"))
