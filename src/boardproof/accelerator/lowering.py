"""Machine code for a function, by numba, which is taught here to handle the sets of `bits`.

This is the only file that imports numba. It uses names that numba does not promise to keep, so
pyproject.toml allows only the versions of numba and llvmlite that are tested.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from llvmlite import binding, ir
from numba import from_dtype, njit, types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython import slicing
from numba.extending import intrinsic, lower_builtin, models, register_model
from numba.np.arrayobj import populate_array
from numpy import dtype

from ..kernel.evidence import bits
from ..kernel.evidence.loops import Loop

WORD = ir.IntType(64)
MOST_SCALAR_WORDS = 2  # a wider set is quicker as a vector than as one long integer
OPTIONS = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "fastmath": True}


@global_compiler_lock
def machine_code(
    function: Loop, calls: dict[Loop, dict[str, Loop]], kinds: Any, machine: Any
) -> bytes:
    """An object file whose `entry` calls the function on the arguments in an array of words."""
    scopes = {each: dict(each.__globals__) for each in calls}
    copies = {each: _inlined(FunctionType(each.__code__, scope)) for each, scope in scopes.items()}
    for caller, scope in scopes.items():
        scope.update({name: copies[callee] for name, callee in calls[caller].items()})
    shape, body = _type_of(kinds), copies[function]

    def unpack(context: Any, builder: Any, _: Any, values: Any) -> Any:
        words = (builder.load(builder.gep(values[0], [WORD(i)])) for i in range(1 << 20))
        return _value_of(shape, words, context, builder)

    arguments = intrinsic(lambda _, words: (shape(words), unpack))
    signature = types.int64(types.CPointer(types.int64))
    with _indexing(from_the_end=function.__globals__.get("INDEXES_FROM_THE_END", True)):
        entry = njit(signature, **OPTIONS)(lambda words: body(*arguments(words)))
    module = binding.parse_assembly(entry.inspect_llvm(signature.args))
    module.get_function(entry.overloads[signature.args].fndesc.llvm_func_name).name = "entry"
    return bytes(machine.emit_object(module))


def _inlined(function: FunctionType) -> Any:
    """Left to itself, numba would compile it again for each constant that it is given."""
    jitted = njit(function, forceinline=True, **OPTIONS)
    typed = jitted.get_call_template
    jitted.get_call_template = lambda given, named: typed([*map(types.unliteral, given)], named)
    return jitted


@contextmanager
def _indexing(from_the_end: bool) -> Iterator[None]:
    """The test for a negative index prevents vectorising, so a loop may waive it."""
    usual = slicing.fix_index
    if not from_the_end:
        slicing.fix_index = lambda builder, index, size: index
    try:
        yield
    finally:
        slicing.fix_index = usual


def _type_of(kind: Any) -> Any:
    if isinstance(kind, tuple):
        return types.BaseTuple.from_types([*map(_type_of, kind[1:])], kind[0])
    if isinstance(kind, int):
        return _Sets(kind)
    return types.int64 if kind == "int" else types.Array(from_dtype(dtype(kind)), 1, "C")


def _value_of(shape: Any, words: Any, context: Any, builder: Any) -> Any:
    if isinstance(shape, types.BaseTuple):
        fields = [_value_of(field, words, context, builder) for field in shape]
        return context.make_tuple(builder, shape, fields)
    if shape == types.int64:
        return next(words)
    item = WORD if isinstance(shape, _Sets) else context.get_data_type(shape.dtype)
    data, length = builder.inttoptr(next(words), item.as_pointer()), next(words)
    if isinstance(shape, _Sets):
        return data
    array, size = context.make_array(shape)(context, builder), WORD(context.get_abi_sizeof(item))
    populate_array(array, data, [length], [size], size, None)
    return array._getvalue()


class _Wide(types.Type):
    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"{type(self).__name__}{words}")


class _Set(_Wide):
    """A vector of so many words, the lowest first."""


class _Sets(_Wide):
    """The address of such vectors, end to end."""


class _Members(types.SimpleIteratorType):
    """The address of what is left of the current word, that word's number, and all the words."""

    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"members{words}", types.int64)


@register_model(_Set)
@register_model(_Sets)
@register_model(_Members)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        held = ir.VectorType(WORD, kind.words) if isinstance(kind, _Set) else WORD.as_pointer()
        super().__init__(manager, kind, held)


# The types in a signature, each from the number of words in a set.
Kind = Callable[[int], Any]
SET, SETS, MEMBERS = _Set, _Sets, _Members
INT, BOOL, NONE = lambda _: types.int64, lambda _: types.boolean, lambda _: types.none


def _teach(function: Any, takes: list[Kind], gives: Kind, build: Any) -> None:
    """Type and lower a function of sets. `build` gets the builder, a set's type, and arguments."""

    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            if given and isinstance(given[0], _Wide):
                wanted = [kind(given[0].words) for kind in takes]
                if [types.unliteral(each) for each in given] == wanted:
                    return gives(given[0].words)(*wanted)
            return None

    @lower_builtin(function, *(type(kind(1)) for kind in takes))
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = build(builder, ir.VectorType(WORD, signature.args[0].words), *values)
        return context.get_dummy_value() if gives is NONE else result


def _joined(builder: Any, words: Any) -> Any:
    return builder.bitcast(words, ir.IntType(64 * words.type.count))


def _address(builder: Any, wide: Any, sets: Any, index: Any) -> Any:
    first = builder.gep(sets, [builder.mul(index, WORD(wide.count))])
    return builder.bitcast(first, wide.as_pointer())


def _load(builder: Any, wide: Any, sets: Any, index: Any) -> Any:
    return builder.load(_address(builder, wide, sets, index), align=8)


def _store(builder: Any, wide: Any, sets: Any, index: Any, value: Any) -> Any:
    return builder.store(value, _address(builder, wide, sets, index), align=8)


def _invert(builder: Any, wide: Any, value: Any) -> Any:
    return builder.xor(value, wide([-1] * wide.count))


def _has_members(builder: Any, _: Any, value: Any) -> Any:
    return cgutils.is_not_null(builder, _call_intrinsic(builder, "vector.reduce.or", WORD, value))


def _is_empty(builder: Any, wide: Any, value: Any) -> Any:
    return builder.not_(_has_members(builder, wide, value))


def _count_members(builder: Any, wide: Any, value: Any) -> Any:
    if wide.count <= MOST_SCALAR_WORDS:
        return builder.trunc(builder.ctpop(_joined(builder, value)), WORD)
    counts = _call_intrinsic(builder, "ctpop", wide, value)
    return _call_intrinsic(builder, "vector.reduce.add", WORD, counts)


def _call_intrinsic(builder: Any, name: str, gives: Any, vector: Any) -> Any:
    signature = ir.FunctionType(gives, [vector.type])
    full_name = f"llvm.{name}.v{vector.type.count}i64"
    return builder.call(
        cgutils.get_or_insert_function(builder.module, signature, full_name), [vector]
    )


def _lowest_member(builder: Any, wide: Any, value: Any) -> Any:
    if wide.count <= MOST_SCALAR_WORDS:
        return builder.trunc(builder.cttz(_joined(builder, value), cgutils.false_bit), WORD)
    in_use = builder.bitcast(builder.icmp_unsigned("!=", value, wide(None)), ir.IntType(wide.count))
    place = builder.zext(builder.cttz(in_use, cgutils.false_bit), WORD)
    word = builder.extract_element(value, place)
    return builder.add(builder.shl(place, WORD(6)), builder.cttz(word, cgutils.false_bit))


def _start_members(builder: Any, wide: Any, value: Any) -> Any:
    words = [builder.extract_element(value, WORD(place)) for place in range(wide.count)]
    state = cgutils.alloca_once(builder, WORD, 2 + len(words))
    for place, word in enumerate([words[0], WORD(0), *words]):
        builder.store(word, builder.gep(state, [WORD(place)]))
    return state


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.BORROWED)
def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    left, number = (builder.gep(values[0], [WORD(place)]) for place in (0, 1))
    test, done = builder.append_basic_block(), builder.append_basic_block()
    builder.branch(test)
    builder.position_at_end(test)
    word, at = builder.load(left), builder.load(number)
    more = builder.icmp_signed("<", at, WORD(signature.args[0].words - 1))
    with builder.if_then(
        builder.and_(more, builder.icmp_signed("==", word, WORD(0))), likely=False
    ):
        builder.store(builder.add(at, WORD(1)), number)
        builder.store(builder.load(builder.gep(values[0], [builder.add(at, WORD(3))])), left)
        builder.branch(test)
    builder.branch(done)
    builder.position_at_end(done)
    builder.store(builder.and_(word, builder.sub(word, WORD(1))), left)
    result.set_valid(builder.icmp_signed("!=", word, WORD(0)))
    result.yield_(builder.add(builder.shl(at, WORD(6)), builder.cttz(word, cgutils.false_bit)))


for _function in (operator.and_, operator.iand):
    _teach(_function, [SET, SET], SET, lambda builder, _, x, y: builder.and_(x, y))
for _function in (operator.or_, operator.ior):
    _teach(_function, [SET, SET], SET, lambda builder, _, x, y: builder.or_(x, y))
for _function in (operator.xor, operator.ixor):
    _teach(_function, [SET, SET], SET, lambda builder, _, x, y: builder.xor(x, y))
_teach(operator.invert, [SET], SET, _invert)
_teach(bool, [SET], BOOL, _has_members)
_teach(operator.not_, [SET], BOOL, _is_empty)
_teach(operator.getitem, [SETS, INT], SET, _load)
_teach(operator.setitem, [SETS, INT, SET], NONE, _store)
_teach(bits.ones, [SET], INT, _count_members)
_teach(bits.lowest, [SET], INT, _lowest_member)
_teach(bits.members, [SET], MEMBERS, _start_members)
