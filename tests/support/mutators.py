"""Random changes to a certificate, held as a table from file names to JSON values or bytes."""

import json
import re
from copy import deepcopy

from oracle.generate import Writer, random_question

from boardproof.kernel.evidence.lrat import encoded
from boardproof.kernel.folder import CERTIFICATE, EVIDENCE

ODD = [None, True, False, 0, -1, 2**63, 2**70, 1.0, "", "all", "max", [], {}, [[]], [0]]
SYNONYMS = [
    ["find", "max", "min", "count"],
    ["king", "queen", "rook", "bishop", "knight", "wazir", "stone", "pawn"],
    ["non-attacking", "dominating", "total-dominating", "filled", "no-three-in-line"],
    ["board", "turns", "mirror", "flip", "half-turn", "rename", "board+rename", "board+shifts"],
    ["exactly", "at-least", "at-most"],
    ["row", "column", "diagonal", "line"],
    ["cylinder", "torus", "mobius"],
    ["list", "sweep", "search", "burnside", "bound", "impossible"],
    ["gain", "cliques", "lookahead"],
]


def places(value):
    """Every (container, key) below `value`."""
    keys = value if type(value) is dict else range(len(value)) if type(value) is list else ()
    return [found for key in keys for found in [(value, key), *places(value[key])]]


def near(value, rng):
    """Another value that might stand where this one does."""
    if type(value) is bool:
        return not value
    if type(value) is int:
        return rng.choice([value + 1, value - 1, value + 1, value - 1, -value, 2 * value, 0])
    for words in SYNONYMS:
        if value in words:
            return rng.choice([word for word in words if word != value])
    return deepcopy(rng.choice(ODD))


def edit(value, donor, rng):
    """Change one place in a JSON value, perhaps with a piece of `donor`."""
    if not (found := places(value)):
        return
    (container, key), how = rng.choice(found), rng.random()
    if how < 0.5:
        container[key] = near(container[key], rng)
    elif how < 0.65:
        del container[key]
    elif how < 0.7:
        container[key] = deepcopy(rng.choice(ODD))
    elif how < 0.85:
        gifts = [c[k] for c, k in places(donor) if k == key] or [container[key]]
        container[key] = deepcopy(rng.choice(gifts))
    elif type(container) is list and how < 0.93:
        container.insert(key, deepcopy(container[key]))
    elif type(container) is list:
        other = rng.randrange(len(container))
        container[key], container[other] = container[other], container[key]
    else:
        container[str(near(key, rng))] = container.pop(key)


def rearrange(records, gifts, rng):
    """Drop, repeat, move or borrow whole steps or LRAT records."""
    at, how = rng.randrange(len(records) + 1), rng.randrange(5)
    if how == 0:
        del records[at:]
    elif how == 1 or not records:
        del records[at : at + 1]
    elif how == 2:
        records.insert(at, records.pop(rng.randrange(len(records))))
    else:
        records.insert(at, rng.choice(records if how == 3 else gifts or records))


def a_file(files, suffix, rng):
    names = [name for name in sorted(files) if name.endswith(suffix)]
    return rng.choice(names) if names else None


def claim(files, donor, rng):
    edit(files[CERTIFICATE], donor[CERTIFICATE], rng)


def statement(files, donor, rng):
    """A change after which the statement is still well formed, but the evidence is another's."""
    stated, how = files[CERTIFICATE], rng.randrange(6)
    problem = stated["problem"]
    writer = Writer(rng, problem)
    if how == 0:
        problem["rules"].append(writer.rule())
    elif how == 1:
        problem["rules"][-1:] = writer.several(writer.rule, 0, 1)
    elif how == 2:
        problem["board"]["barred"] = writer.squares(2)
    elif how == 3:
        problem["board"]["givens"] = {rng.choice(writer.kinds): writer.squares(1)}
    elif how == 4:
        stated["question"] = random_question(rng, problem)
    else:
        options = {"group": writer.group(), "sizes": True, "measure": writer.measure()}
        stated["question"] |= [rng.choice([*options.items(), ("exactly", rng.randint(0, 4))])]


def evidence(files, donor, rng):
    edit(files[EVIDENCE], rng.choice([files, donor])[EVIDENCE], rng)


def steps(files, donor, rng):
    if not (name := a_file(files, ".steps", rng)):
        return
    lines, gifts = files[name].splitlines(), donor.get(a_file(donor, ".steps", rng), b"")
    if lines and rng.random() < 0.65:
        # Choosing the kind of step first keeps the rare kinds from being swamped by clauses.
        kind = rng.choice(sorted({line[:5] for line in lines}))
        at = rng.choice([number for number, line in enumerate(lines) if line[:5] == kind])
        step = json.loads(lines[at])
        edit(step, json.loads(rng.choice(lines)), rng)
        lines[at] = json.dumps(step).encode()
    else:
        rearrange(lines, gifts.splitlines(), rng)
    files[name] = b"".join(line + b"\n" for line in lines)


def lrat(files, donor, rng):
    if not (name := a_file(files, ".refute", rng)):
        return
    records = re.findall(rb"a[^\0]*\0[^\0]*\0|d[^\0]*\0", files[name])
    how, at = rng.random(), rng.randrange(len(files[name]) or 1)
    if how < 0.2 or not records:
        damage = rng.randbytes(rng.choice([0, 1, 1, 2]))
        records = [files[name][:at], damage, files[name][at + 1 :]]
    elif how < 0.5:
        rearrange(records, [], rng)
    else:
        at = rng.randrange(len(records))
        numbers = re.findall(rb"[\x80-\xff]*[\0-\x7f]", records[at][1:])
        place = rng.randrange(len(numbers))
        value = sum((byte & 127) << 7 * i for i, byte in enumerate(numbers[place]))
        other = encoded(near(-(value >> 1) if value & 1 else value >> 1, rng))
        numbers[place] = rng.choice([other, other, b"", numbers[place] + other])
        records[at] = records[at][:1] + b"".join(numbers)
    files[name] = b"".join(records)


def mutant_of(pool, rng):
    """A changed copy of one of the certificates, and the name of its first change."""
    while True:
        original, donor = rng.choice(pool), rng.choice(pool)
        files, others = deepcopy(original), [claim, evidence, steps, steps, lrat]
        first = rng.choice([statement, *others])
        first(files, donor, rng)
        if repr(files) != repr(original):
            for mutator in rng.choices(others, k=rng.choice([0, 0, 0, 1, 2])):
                mutator(files, donor, rng)
            return files, first.__name__
