import Boardproof.Spec.Board
import Boardproof.Spec.Json
/-! Reading a board, and the moves, selectors and families that are named on it. -/
namespace Boardproof

def Json.toInts (json : Json) : Read (List Int) := json.toList (·.toInt)

def readFrame (json : Json) : Read Frame := do
  let wrap : Wrap ← match json.get? "wrap" with
    | none => pure .none
    | some (.text "cylinder") => pure .cylinder
    | some (.text "torus") => pure .torus
    | some (.text "mobius") => pure .mobius
    | _ => unsupported "this wrap"
  let frame : Frame ← match ["size", "hex", "triangle", "graph"].map json.get? with
    | [some size, none, none, none] => pure ⟨.box, ← size.toInts, wrap⟩
    | [none, some side, none, none] => do
      let side ← side.toNat
      pure ⟨.hexagon side, [2 * side - 1, 2 * side - 1], wrap⟩
    | [none, none, some side, none] => pure ⟨.triangle, [← side.toInt, ← side.toInt], wrap⟩
    | [none, none, none, some graph] => do
      graph.only ["vertices", "edges", "labels"]
      let edges ← (← graph.get "edges").toList (·.toInts)
      pure ⟨.graph edges, [← (← graph.get "vertices").toInt], wrap⟩
    | _ => reject "give exactly one of size, hex, triangle and graph"
  let least := if frame.isGraph then 0 else 1
  ensure (!frame.size.isEmpty && frame.size.all (least ≤ ·)) "the board has no size"
  ensure (wrap == .none || frame.isRectangle || frame.shape == .box && wrap == .torus)
    "this board cannot be wrapped so"
  return frame

namespace Board
variable (b : Board)

def readSquare (json : Json) : Read Square := do
  (b.square? (← json.toInts)).elim (reject "a listed cell is not a square of this board") pure

def readOffset (json : Json) : Read Offset := do
  let v ← json.toInts
  ensure (!b.isGraph && v.length == b.dimensions && v.any (· != 0)) "this is no vector of the board"
  return v

end Board

/-! ## Moves -/

structure Moves where
  leaps : List Offset := []
  rides : List Offset := []
  deriving BEq, Inhabited

/-- All these moves, in order and without repeats, so that kinds that move alike are equal. -/
def Moves.union (parts : List Moves) : Moves :=
  ⟨(parts.flatMap (·.leaps)).mergeSort.eraseDups, (parts.flatMap (·.rides)).mergeSort.eraseDups⟩

def Frame.namedMoves (f : Frame) (name : String) : Read Moves :=
  let every (v : Offset) :=
    if v.length ≤ f.dimensions then f.turned [v.rightpad f.dimensions 0] else []
  match f.shape, name, f.dimensions with
  | _, "stone", _ => pure {}
  | .box, "king", _ => pure { leaps := f.around }
  | _, "wazir", _ | _, "king", _ => pure { leaps := if f.isGraph then [[]] else f.sides }
  | .graph _, _, _ => unsupported s!"a {name} on a graph"
  | _, "rook", _ => pure { rides := f.sides }
  | .hexagon _, "hex-king", _ | .triangle, "hex-king", _ =>
    pure { leaps := f.turned [[1, 0], [1, 2]] }
  | .box, "queen", _ => pure { rides := f.around }
  | .box, "bishop", _ => pure { rides := every [1, 1] }
  | .box, "nightrider", _ => pure { rides := every [1, 2] }
  | .box, "ferz", _ => pure { leaps := every [1, 1] }
  | .box, "knight", _ => pure { leaps := every [1, 2] }
  | .box, "camel", _ => pure { leaps := every [1, 3] }
  | .box, "zebra", _ => pure { leaps := every [2, 3] }
  | .box, "amazon", _ => pure { leaps := every [1, 2], rides := f.around }
  | .box, "semi-queen", 2 => pure { rides := f.sides ++ [[1, 1], [-1, -1]] }
  | .box, "pawn", 2 => pure { leaps := [[-1, -1], [-1, 1]] }
  | _, _, _ => unsupported s!"a {name} on this board"

def Board.readMoves (b : Board) (json : Json) (depth := deepest) : Read Moves :=
  match depth, json with
  | 0, _ => tooDeep
  | depth + 1, .list parts => .union <$> parts.mapM (b.readMoves · depth)
  | _, .text name => (.union [·]) <$> b.namedMoves name
  | _, json => do
    json.only ["leaps", "rides", "directions"]
    let offsets (key : String) : Read (List Offset) := do
      let listed ← (json.getD key (.list [])).toList b.readOffset
      match json.getD "directions" (.text "symmetric") with
      | .text "symmetric" => pure (b.turned listed)
      | .text "two-way" => pure (listed ++ listed.map Offset.opposite)
      | .text "one-way" => pure listed
      | _ => unsupported "these directions"
    return .union [⟨← offsets "leaps", ← offsets "rides"⟩]

/-- The key `beside`, as the other squares that are one leap from a cell. -/
def Board.readBeside (b : Board) (json : Json) : Read (Cell → List Square) := do
  let ⟨leaps, []⟩ ← b.readMoves (json.getD "beside" (.text "wazir"))
    | reject "beside needs a leaper"
  return fun cell => (b.leapsFrom cell leaps).eraseDups

/-! ## Selectors and families -/

/-- A board with its regions. -/
structure Layout extends Board where
  regions : List (String × List Square) := []

/-- The state is the regions named so far, which a group must leave where they are. -/
abbrev Naming := StateT (List (List Square)) Read

def Board.longDiagonals (b : Board) : Read (List (List Square)) := do
  let [side, other] := b.size | reject "this board has no long diagonals"
  ensure (b.isRectangle && side == other) "this board has no long diagonals"
  return [b.squaresWhere fun cell => cell[0]? == cell[1]?, b.squaresWhere (·.sum == side + 1)]

namespace Layout
variable (b : Layout)

def namedArea (name : String) : Naming (List Square) := do
  match name with
  | "all" => pure b.squares
  | "light" | "dark" =>
    ensure (b.shape == .box) "this board has no colours"
    pure (b.squaresWhere fun cell => (cell.sum % 2 == 0) == (name == "light"))
  | "inner" | "rim" =>
    ensure (!b.isGraph) "a graph has no rim"
    let inner (cell : Cell) := b.sides.all fun v => b.numbers.contains (b.step cell v).1
    pure (b.squaresWhere fun cell => inner cell == (name == "inner"))
  | "diagonals" => let both ← b.longDiagonals; pure (b.squares.filter (· ∈ both.flatten))
  | _ =>
    let some region := b.regions.lookup name | unsupported s!"the selector \"{name}\""
    modify (region :: ·)
    pure region

/-- The squares that a selector picks, in increasing order. -/
def select (json : Json) (depth := deepest) : Naming (List Square) :=
  match depth, json with
  | 0, _ => tooDeep (α := List Square)
  | _, .text name => b.namedArea name
  | _, .list cells => do
    let listed ← cells.mapM (b.readSquare ·)
    return b.squares.filter (· ∈ listed)
  | depth + 1, json => do
    let passing ← (← json.toEntries).mapM fun (test, value) => do
      let coordinate (of : Int → Int → Int) : Read (List Square) := do
        ensure (b.dimensions == 2) "this board has no rows and columns"
        let wanted ← if value matches .list _ then value.toInts else ([·]) <$> value.toInt
        return b.squaresWhere fun cell => of (cell.getD 0 0) (cell.getD 1 0) ∈ wanted
      match test with
      | "row" => coordinate fun r _ => r
      | "column" => coordinate fun _ c => c
      | "row-column" => coordinate (· - ·)
      | "row+column" => coordinate (· + ·)
      | "any" => List.flatten <$> (← value.toList pure).mapM (select · depth)
      | "not" => b.squares.removeAll <$> select value depth
      | _ => unsupported s!"the test \"{test}\""
    return b.squares.filter fun s => passing.all (s ∈ ·)

def linesAlong (offsets : List Offset) : Read (List (List Square)) := do
  ensure (!b.isGraph && b.wrap != .mobius && offsets.all (·.length == b.dimensions))
    "this board has no such lines"
  return b.lines offsets

def anySlope (least : Nat) : Read (List (List Square)) := do
  ensure (!b.isGraph && b.wrap == .none) "this board has no lines of any slope"
  return b.straightLines least

/-- The members of a family, each with its squares in order along it. -/
def family : Json → Read (List (List Square))
  | .text "square" => pure (b.squares.map ([·]))
  | .text "region" =>
    ensure (!b.regions.isEmpty) "there are no regions" *> pure (b.regions.map (·.2))
  | .text "row" => ensure (b.dimensions == 2) "there are no rows" *> pure (b.slices 0)
  | .text "column" => ensure (b.dimensions == 2) "there are no columns" *> pure (b.slices 1)
  | .text "diagonal" => diagonals [[1, 1], [1, -1]]
  | .text "down-diagonal" => diagonals [[1, 1]]
  | .text "up-diagonal" => diagonals [[1, -1]]
  | .text "long-diagonal" => b.longDiagonals
  | .text "line" => b.linesAlong (if b.shape == .box then b.around else b.sides)
  | .text "any-slope" => b.anySlope 2
  | .table [("lines", offsets)] => do b.linesAlong (← offsets.toList b.readOffset)
  | .table [("coordinate", axis)] => do
    let axis ← axis.toNat 1
    ensure (axis ≤ b.dimensions) "there is no such coordinate"
    return b.slices (axis - 1)
  | .table [("family", inner), ("min-squares", least)] => do
    let least ← least.toNat 1
    return (← family inner).filter (least ≤ ·.length)
  | _ => unsupported "this family"
where diagonals (offsets : List Offset) :=
  ensure b.isRectangle "there are no diagonals" *> b.linesAlong offsets

end Layout
end Boardproof
