import Boardproof.Proof.Elimination
import Boardproof.Proof.Steps
/-! Reading evidence and hints. No theorem depends on how they are read. -/
namespace Boardproof

/-- A certificate's other files by name, decompressed. -/
abbrev Files := String → Option ByteArray

def Files.read (files : Files) (name : Json) : Read ByteArray := do
  let name ← name.toText
  (files name).elim (reject s!"{name} is missing") pure

def readVariable (json : Json) : Read Nat := (· - 1) <$> json.toNat 1

def readLiterals (json : Json) : Read (List Literal) :=
  json.toList fun item => do
    let n ← item.toInt
    ensure (n != 0) "0 is no literal"
    return ⟨n.natAbs - 1, 0 < n⟩

/-- The items with their weights, for which `null` stands for all ones. -/
def weighted {α : Type} (items : List α) : Json → Read (List (Nat × α))
  | .null => pure (ones items)
  | json => do
    let weights ← json.toNats
    ensure (weights.length == items.length) "the weights do not match what they weigh"
    return weights.zip items

def readStep (json : Json) : Read Step := do
  let row (literals weights least : Json) : Read Row :=
    return ⟨← weighted (← readLiterals literals) weights, ← least.toInt⟩
  let cited (ids times : Json) : Read Citations := do weighted (← ids.toList readVariable) times
  let .list (.text name :: arguments) := json | reject "a step is a list that starts with a name"
  match name, arguments with
  | "define", [v, literals, weights, least] =>
    return .define (← readVariable v) (← row literals weights least)
  | "derive", [literals, weights, least, own, ids, times] =>
    return .derive (← row literals weights least) (← own.toNat) (← cited ids times)
  | "clause", [literals, ids, times] => return .clause (← readLiterals literals) (← cited ids times)
  | "order", [literals] => return .order (← readLiterals literals)
  | "symmetry", [squares, kinds, length] =>
    return .assume (.symmetry (← squares.toNats) (← kinds.toNats) (← length.toNat))
  | "solution", [variables] => return .assume (.solution (← variables.toList readVariable))
  | "cut", [literals, connection, inside] =>
    return .assume (.cut (← readLiterals literals) (← connection.toNat) (← inside.toNats))
  | _, _ => reject s!"there is no such step as this {name}"

/-- The steps in the file that the key `steps` names, if there is one. -/
def Files.steps (files : Files) (json : Json) : Read (List Step) := do
  let some name := json.get? "steps" | return []
  let bytes ← files.read name
  let mut steps := #[]
  let mut start := 0
  while start < bytes.size do
    let stop := (bytes.findIdx? (· == 10) start).getD bytes.size
    let step ← within s!"step {steps.size + 1}" (Json.parse (bytes.extract start stop) >>= readStep)
    steps := steps.push step
    start := stop + 1
  return steps.toList

structure Exhaustive where
  steps : List Step
  cubes : List Cube
  refutation : Option ByteArray

def Files.exhaustive (files : Files) (json : Json) : Read Exhaustive := do
  json.only ["steps", "cubes", "refute"]
  let cubes ← (json.getD "cubes" (.list [])).toList fun cube => do
    let refutation ← files.read (← cube.get "refute")
    return ⟨← readLiterals (← cube.get "cube"), ← files.steps cube, refutation⟩
  return ⟨← files.steps json, cubes, ← (json.get? "refute").mapM files.read⟩

def Exhaustive.order (proof : Exhaustive) : List Literal :=
  (proof.steps.findSome? fun | .order literals => some literals | _ => none).getD []

def Exhaustive.assumptions (proof : Exhaustive) : List Assumption :=
  (proof.steps ++ proof.cubes.flatMap (·.steps)).filterMap fun | .assume a => some a | _ => none

def readThreshold : Json → Read Threshold
  | .list [literals, weights, least] =>
    return .sorted ⟨← weighted (← readLiterals literals) weights, ← least.toNat⟩
  | _ => reject "expected literals, weights and a number"

/-- A connection, and the row of its circuit if it has one. -/
def readConnection (json : Json) : Read (Connection × Option Threshold) := do
  let .list [nodes, links, circuit] := json | reject "expected nodes, links and a circuit"
  let links ← links.toList fun
    | .list [one, other, literals] => return ⟨← one.toNat, ← other.toNat, ← readLiterals literals⟩
    | _ => reject "expected two nodes and their literals"
  let circuit ← if circuit matches .null then pure none else some <$> readThreshold circuit
  return (⟨(← readLiterals nodes).toArray, links⟩, circuit)

/-- The kernel's grounding. Its circuits are confirmed and set aside. -/
def readModel (placements : Nat) (hints : Json) : Read Model := do
  let gates ← (← hints.get "gates").toList readThreshold
  let rows ← (← hints.get "rows").toList readThreshold
  let listed ← (← hints.get "connections").toList readConnection
  let isCircuit (row : Threshold) := listed.any (·.2 = some row)
  let M : Model := ⟨placements, gates.toArray, rows.filter (!isCircuit ·), listed.map (·.1), []⟩
  let circuits ← (rows.zipIdx.filter (isCircuit ·.1)).mapM fun (row, place) => do
    let some ⟨(c, _), mem⟩ := listed.attach.find? (·.1.2 = some row) | reject "a circuit is lost"
    let ⟨follows⟩ ← M.confirmCircuit c row
    return (place, ⟨row, fun a gates all => follows a gates (all c (List.mem_map_of_mem mem))⟩)
  return { M with circuits }

end Boardproof
