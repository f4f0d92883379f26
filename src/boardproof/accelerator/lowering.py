"""Machine code for a function, by numba, which is taught here to handle the sets of `bits`."""

import operator
from types import FunctionType
from typing import Any

from llvmlite import binding, ir
from numba import from_dtype, njit, types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model
from numba.np.arrayobj import populate_array
from numpy import dtype

from ..kernel.evidence import bits
from ..kernel.evidence.loops import Loop

WORD = ir.IntType(64)
OPTIONS = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


@global_compiler_lock
def machine_code(function: Loop, kinds: Any, machine: Any) -> bytes:
    """An object file whose `entry` calls the function on the arguments in an array of words."""
    shape, scope = _type_of(kinds), dict(function.__globals__)
    for name, value in function.__globals__.items():
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            scope[name] = njit(FunctionType(value.__code__, scope), forceinline=True, **OPTIONS)
    body = scope[function.__name__]

    def unpack(context: Any, builder: Any, _: Any, values: Any) -> Any:
        words = (builder.load(builder.gep(values[0], [WORD(i)])) for i in range(1 << 20))
        return _value_of(shape, words, context, builder)

    arguments = intrinsic(lambda _, words: (shape(words), unpack))
    signature = types.int64(types.CPointer(types.int64))
    entry = njit(signature, **OPTIONS)(lambda words: body(*arguments(words)))
    module = binding.parse_assembly(entry.inspect_llvm(signature.args))
    module.get_function(entry.overloads[signature.args].fndesc.llvm_func_name).name = "entry"
    return bytes(machine.emit_object(module))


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


def _teach(function: Any, takes: str, gives: str, build: Any) -> None:
    """`takes` and `gives` have a letter for each type: Set, List of them, Members, int, bool, none.

    `build` is given the builder, the type of a set, and the arguments.
    """

    def kinds(letters: str, words: int) -> list[Any]:
        known = _Set(words), _Sets(words), _Members(words), types.int64, types.boolean, types.none
        return [known["SLMibn".index(letter)] for letter in letters]

    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            if given and isinstance(given[0], _Wide):
                result, *wanted = kinds(gives + takes, given[0].words)
                return result(*wanted) if [*map(types.unliteral, given)] == wanted else None
            return None

    @lower_builtin(function, *map(type, kinds(takes, 1)))
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = build(builder, ir.VectorType(WORD, signature.args[0].words), *values)
        return context.get_dummy_value() if gives == "n" else result


def _joined(builder: Any, words: Any) -> Any:
    return builder.bitcast(words, ir.IntType(64 * words.type.count))


def _address(builder: Any, wide: Any, sets: Any, index: Any) -> Any:
    first = builder.gep(sets, [builder.mul(index, WORD(wide.count))])
    return builder.bitcast(first, wide.as_pointer())


def _start(builder: Any, wide: Any, value: Any) -> Any:
    words = [builder.extract_element(value, WORD(place)) for place in range(wide.count)]
    state = cgutils.alloca_once(builder, WORD, 2 + len(words))
    for place, word in enumerate([words[0], WORD(0), *words]):
        builder.store(word, builder.gep(state, [WORD(place)]))
    return state


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.BORROWED)
def _next(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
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


for _name in ("and_", "or_", "xor"):
    for _function in (getattr(operator, _name), getattr(operator, f"i{_name.strip('_')}")):
        _teach(_function, "SS", "S", lambda b, _, x, y, name=_name: getattr(b, name)(x, y))
_teach(operator.invert, "S", "S", lambda b, wide, x: b.xor(x, wide([-1] * wide.count)))
_teach(bool, "S", "b", lambda b, _, x: cgutils.is_not_null(b, _joined(b, x)))
_teach(operator.not_, "S", "b", lambda b, _, x: cgutils.is_null(b, _joined(b, x)))
_teach(operator.getitem, "Li", "S", lambda b, *at: b.load(_address(b, *at), align=8))
_teach(operator.setitem, "LiS", "n", lambda b, *at: b.store(at[3], _address(b, *at[:3]), align=8))
_teach(bits.ones, "S", "i", lambda b, _, x: b.trunc(b.ctpop(_joined(b, x)), WORD))
_teach(
    bits.lowest, "S", "i", lambda b, _, x: b.trunc(b.cttz(_joined(b, x), cgutils.false_bit), WORD)
)
_teach(bits.members, "S", "M", _start)
