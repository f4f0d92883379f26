import Boardproof.Spec.Problem
import Boardproof.Spec.Read.Board
/-! Reading a kind: "Pieces", "Tiles" and "Routes" in `docs/reference/problem-files.md`. -/
namespace Boardproof

/-- A bare name stands for a table that has that name under `key`. -/
def Json.named (json : Json) (key : String) : Read (String × Json) := do
  let json := if json matches .text _ then .table [(key, json)] else json
  return (← (← json.get key).toText, json)

/-- What a renaming must keep of a kind. -/
structure Nature where
  moves : Moves := {}
  blocks : Bool := false
  /-- The squares of each site of a tile or a route. All are in increasing order. -/
  sites : Option (List (List Square)) := none
  route : Option String := none
  ends : List Square := []
  deriving BEq

structure KindDescription extends Nature where
  name : String
  weight : Nat

/-- The sites in order, each once. -/
def inOrder (sites : List (List Square)) : List (List Square) :=
  (sites.map (·.mergeSort)).mergeSort.eraseReps

/-- Each image of the offsets under a turn or a reflection, with whether it was reflected. -/
def Frame.orientations (f : Frame) (offsets : List Offset) : List (List Offset × Bool) :=
  -- Whether each of the `basicTurns` is a reflection.
  let reflections :=
    if f.shape == .box then [true, f.dimensions % 2 == 0, f.dimensions != 1] else [false, true]
  let next := fun (shape, reflected) => reflections.zipIdx.map fun (reflects, i) =>
    (shape.map fun v => (f.basicTurns v).getD i v, reflected != reflects)
  closure next [(offsets, false)]

namespace Board
variable (b : Board)

def readPiece (name : String) (json : Json) : Read Nature := do
  json.only ["name", "weight", "moves", "blocks"]
  let moves ← b.readMoves (json.getD "moves" (.text name))
  return { moves, blocks := ← (json.getD "blocks" (.bool false)).toBool }

def readTile (json : Json) : Read Nature := do
  json.only ["name", "weight", "tile", "orientations"]
  let cells := (← (← json.get "tile").toList (·.toInts)).map (·.rightpad b.dimensions 1)
  let first :: _ := cells | reject "a tile needs a cell"
  ensure (!b.isGraph && cells.Nodup && cells.all (·.length == b.dimensions))
    "this is no tile for this board"
  let offsets := cells.map (·.zipWith (· - ·) first)
  let usual := if b.dimensions < 3 then "free" else "one-sided"
  let shapes ← match ← (json.getD "orientations" (.text usual)).toText, b.wrap with
    | "free", _ => pure ((b.orientations offsets).map (·.1))
    | _, .mobius => reject "a Möbius strip flips a tile"
    | "one-sided", _ => pure (((b.orientations offsets).filter (!·.2)).map (·.1))
    | "fixed", _ => pure [offsets]
    | _, _ => unsupported "these orientations"
  let places := shapes.flatMap fun shape => b.coordinates.toList.filterMap fun cell =>
    shape.mapM fun v => b.square? (b.step cell v).1
  return { sites := inOrder (places.filter (·.Nodup)) }

def readRoute (name : String) (json : Json) : Read Nature := do
  json.only ["name", "weight", "route", "moves", "ends"]
  let route ← (← json.get "route").toText
  let moves ← b.readMoves (json.getD "moves" (.text name))
  let ends ← (json.getD "ends" (.list [])).toList b.readSquare
  unless route ∈ ["closed-tour", "open-tour", "loop", "path"] do unsupported "this route"
  let leaps := b.squares.flatMap fun s => (b.leapsFrom (b.cell s) moves.leaps).map ([s, ·])
  let bothWays := leaps.mergeSort.eraseReps == (leaps.map (·.reverse)).mergeSort.eraseReps
  ensure (moves.rides.isEmpty && !moves.leaps.isEmpty && bothWays)
    "a route needs a piece that only leaps, and both ways"
  return { moves, route, ends := ends.mergeSort, sites := inOrder leaps }

def readKindDescription (json : Json) : Read KindDescription := do
  let (name, json) ← json.named "name"
  let nature ←
    if json.has "tile" then b.readTile json
    else if json.has "route" then b.readRoute name json
    else b.readPiece name json
  return ⟨nature, name, ← (json.getD "weight" (.int 1)).toNat⟩

end Board
end Boardproof
