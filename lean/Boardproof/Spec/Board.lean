import Std.Data.HashMap
/-!
The geometry of a board: "Boards" and "Families" in `docs/reference/problem-files.md`.

A *cell* is a place in the board's frame, named by coordinates from 1. A *square* is a cell that is
not a wall, and goes by its number, from 0 in the order of coordinates.
-/
namespace Boardproof

abbrev Cell := List Int
abbrev Offset := List Int
abbrev Square := Nat

/-- All that `next` leads to from `found`, in any number of steps. -/
def closure {α : Type} [BEq α] (next : α → List α) (found : List α) : List α :=
  let more := (found ++ found.flatMap next).eraseDups
  if more == found then found else closure next more
partial_fixpoint

/-- Every way to take one item from each list, in lexicographic order. -/
def choices {α : Type} : List (List α) → List (List α)
  | [] => [[]]
  | first :: rest => first.flatMap fun x => (choices rest).map (x :: ·)

/-- The integers from `low` to `high`, both included. -/
def between (low high : Int) : List Int :=
  (List.range (high + 1 - low).toNat).map fun (i : Nat) => low + i

def Offset.opposite (v : Offset) : Offset := v.map (-·)

inductive Shape
  | box
  | hexagon (side : Nat)
  | triangle
  | graph (edges : List (List Int))
  deriving BEq

inductive Wrap | none | cylinder | torus | mobius
  deriving BEq

structure Frame where
  shape : Shape
  /-- The greatest value of each coordinate. -/
  size : List Int
  wrap : Wrap

namespace Frame

def dimensions (f : Frame) : Nat := f.size.length

def isRectangle (f : Frame) : Bool := f.shape == .box && f.dimensions == 2

def isGraph (f : Frame) : Bool := f.shape matches .graph _

def contains (f : Frame) (cell : Cell) : Bool :=
  cell.length == f.dimensions && (cell.zip f.size).all (fun (x, side) => 1 ≤ x && x ≤ side) &&
    match f.shape, cell with
    | .hexagon side, [r, c] => (r - c).natAbs < side
    | .triangle, [r, c] => c ≤ r
    | _, _ => true

def cells (f : Frame) : List Cell := (choices (f.size.map (between 1))).filter f.contains

/-- Where one step leads, perhaps out of the frame, and the direction in which it goes on. -/
def step (f : Frame) (cell : Cell) (v : Offset) : Cell × Offset :=
  let wrapped (x side : Int) := (x - 1) % side + 1
  match f.wrap, f.size, cell.zipWith (· + ·) v with
  | .torus, size, moved => (moved.zipWith wrapped size, v)
  | .cylinder, [_, width], [r, c] => ([r, wrapped c width], v)
  | .mobius, [height, width], [r, c] =>
    if (c - 1) / width % 2 == 0 then ([r, wrapped c width], v)
    else ([height + 1 - r, wrapped c width], v.modifyHead (-·))
  | _, _, moved => (moved, v)

/-- The cells met by stepping on from `start`, while they are `free` and not `start` again. Even
on a Möbius strip that is no more than twice round the frame. -/
def walk (f : Frame) (free : Cell → Bool) (start : Cell) (v : Offset) : List Cell :=
  go (2 * f.size.prod.toNat) (f.step start v)
where go : (steps : Nat) → Cell × Offset → List Cell
  | 0, _ => []
  | steps + 1, (cell, v) =>
    if free cell && cell != start then cell :: go steps (f.step cell v) else []

/-- The images of `v` under maps that generate every turn and reflection of the grid. -/
def basicTurns (f : Frame) (v : Offset) : List Offset :=
  match f.shape, v with
  | .box, v => [v.modifyHead (-·), v.rotateLeft, (v.take 2).reverse ++ v.drop 2]
  | _, [r, c] => [[c, c - r], [c, r]]
  | _, _ => []

/-- The offsets with all their turns and reflections. -/
def turned (f : Frame) (offsets : List Offset) : List Offset := closure f.basicTurns offsets

/-- The steps to the cells that share a side with a cell. -/
def sides (f : Frame) : List Offset := f.turned [1 :: List.replicate (f.dimensions - 1) 0]

/-- The steps to the cells of a box that touch a cell, if only at a corner. -/
def around (f : Frame) : List Offset :=
  (choices (f.size.map fun _ => [-1, 0, 1])).filter (·.any (· != 0))

end Frame

structure Board extends Frame where
  /-- The cell of each square. -/
  coordinates : Array Cell
  /-- The square on each cell that is not a wall. -/
  numbers : Std.HashMap Cell Square

def Frame.withWalls (f : Frame) (walls : List Cell) : Board :=
  let cells := f.cells.filter (· ∉ walls)
  { f with coordinates := cells.toArray, numbers := .ofList cells.zipIdx }

/-- One way in which a piece reaches a square. -/
structure Way where
  target : Square
  /-- The squares on which a blocking piece would stop it. -/
  passed : List Square

namespace Board

def squares (b : Board) : List Square := List.range b.coordinates.size

def cell (b : Board) (s : Square) : Cell := b.coordinates.getD s []

def square? (b : Board) (cell : Cell) : Option Square := b.numbers[cell]?

def squaresWhere (b : Board) (test : Cell → Bool) : List Square :=
  b.squares.filter fun s => test (b.cell s)

/-- The squares one leap away from a cell, other than itself. On a graph a leap takes any edge. -/
def leapsFrom (b : Board) (cell : Cell) (leaps : List Offset) : List Square :=
  let reached := leaps.flatMap fun v =>
    match b.shape with
    | .graph edges => b.cells.filter fun other => cell ++ other ∈ edges || other ++ cell ∈ edges
    | _ => [(b.step cell v).1]
  (reached.filter (· != cell)).filterMap b.square?

/-- Where a piece reaches from `s`. A ride stops at an edge, at a wall, or on coming back. -/
def ways (b : Board) (leaps rides : List Offset) (s : Square) : List Way :=
  (b.leapsFrom (b.cell s) leaps).map (⟨·, []⟩) ++ rides.flatMap fun v =>
    let ray := (b.walk b.numbers.contains (b.cell s) v).filterMap b.square?
    ray.zipIdx.map fun (target, i) => ⟨target, ray.take i⟩

/-- The squares of each line along one of the offsets, in order. Lines go on past walls. -/
def lines (b : Board) (offsets : List Offset) : List (List Square) :=
  let directions := (offsets.map fun v => if v.opposite < v then v else v.opposite).eraseDups
  directions.flatMap fun (v : Offset) => b.cells.filterMap fun start =>
    let line := start :: b.walk b.contains start v
    let before := (b.step start v.opposite).1
    -- A line starts where it enters the frame, and a loop at its least cell.
    if !b.contains before || (before ∈ line && line.all (start ≤ ·)) then
      Option.guard (!·.isEmpty) (line.filterMap b.square?)
    else none

/-- The straight lines of any slope that pass through at least `least` squares, for `least ≥ 2`. -/
def straightLines (b : Board) (least : Nat) : List (List Square) :=
  let steps := choices (b.size.map fun side => between (1 - side) (side - 1))
  (b.lines (steps.filter fun v => v.foldl (Int.gcd · ·) 0 == 1)).filter (least ≤ ·.length)

/-- The sets of squares on which one coordinate is fixed. -/
def slices (b : Board) (axis : Nat) : List (List Square) :=
  let slices := (between 1 (b.size.getD axis 0)).map fun x => b.squaresWhere (·[axis]? == some x)
  slices.filter (!·.isEmpty)

end Board
end Boardproof
