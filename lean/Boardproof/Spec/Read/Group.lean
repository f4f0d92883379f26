import Boardproof.Spec.Claim
import Boardproof.Spec.Read.Problem
/-! Reading a group: "Groups" in `docs/reference/problem-files.md`. -/
namespace Boardproof

/-- A linear map, as the images of the unit vectors. -/
abbrev Matrix := List Offset

def Matrix.apply (m : Matrix) (v : Offset) : Offset :=
  (List.range v.length).map fun i => (v.zipWith (fun x image => x * image.getD i 0) m).sum

/-- The least value of each coordinate. -/
def corner : List Cell → Cell
  | [] => []
  | first :: rest => rest.foldl (List.zipWith min) first

namespace Board
variable (b : Board)

def identity : Matrix :=
  (List.range b.dimensions).map fun i => (List.replicate b.dimensions 0).set i 1

/-- The linear maps that generate the group of this name. -/
def generators (name : String) : Read (List Matrix) :=
  let basic (i : Nat) : Matrix := b.identity.map fun unit => (b.basicTurns unit).getD i unit
  match name, b.shape, b.dimensions with
  | "rename", _, _ => pure []
  | _, .graph _, _ => reject "a graph has no turns or reflections"
  | "shifts", _, _ => ensure (b.wrap != .none) "only a wrapped board has shifts" *> pure []
  | "board", _, _ => pure [basic 0, basic 1, basic 2]
  | "turns", .hexagon _, _ | "turns", .triangle, _ => pure [basic 0]
  | "turns", .box, 2 => pure [[[0, 1], [-1, 0]]]
  | "half-turn", .box, 2 => pure [[[-1, 0], [0, -1]]]
  | "mirror", .box, 2 => pure [[[1, 0], [0, -1]]]
  | "flip", .box, 2 => pure [[[-1, 0], [0, 1]]]
  | "transpose", .box, 2 => pure [[[0, 1], [1, 0]]]
  | "anti-transpose", .box, 2 => pure [[[0, -1], [-1, 0]]]
  | _, _, _ => unsupported s!"the group \"{name}\" on this board"

def shifts : List Offset :=
  match b.wrap, b.size with
  | .cylinder, [_, width] => choices [[0], between 1 width]
  | .mobius, [_, width] => choices [[0], between 1 (2 * width)]
  | _, size => choices (size.map (between 1))

/-- The map of the squares that a linear map and then a shift make, if it keeps the board. -/
def squareImages? (m : Matrix) (shift : Offset) : Option (List Square) := do
  -- A wrapped board's frame must map onto itself, and a strip's joined edges must stay joined.
  let frame := if b.wrap == .none then b.coordinates.toList else b.cells
  guard !((b.wrap == .cylinder || b.wrap == .mobius) && m matches (0 :: _) :: _)
  let back := (corner frame).zipWith (· - ·) (corner (frame.map m.apply))
  let turn (cell : Cell) := (m.apply cell).zipWith (· + ·) back
  guard (frame.all (turn · ∈ frame))
  b.coordinates.toList.mapM fun cell => b.square? (b.step (turn cell) shift).1

end Board

/-- The kind that a map of the squares makes of this one, and the image of each site. A tile may
become another, as under a mirror, if each is the only tile with its sites. -/
def Problem.kindImage? (p : Problem) (squares : Array Square) (kind : Kind) :
    Option (Kind × Array Nat) := do
  let some sites := p.sites kind | return (kind, squares)
  let moved := sites.toList.map (·.map (squares.getD · 0))
  let images := (inOrder moved).toArray
  let tilesWith (sites) := p.kinds.filter fun k => !p.isRoute k && p.sites k == some sites
  let image ← match images == sites, tilesWith sites == [kind], tilesWith images with
    | true, _, _ => some kind
    | false, true, [other] => some other
    | _, _, _ => none
  return (image, (← moved.mapM (p.on? image)).toArray.map (·.square))

def Problem.boardMap? (p : Problem) (squares : List Square) : Option BoardMap :=
  (p.kinds.mapM (p.kindImage? squares.toArray)).map (⟨squares, ·.toArray⟩)

namespace Setting
variable (c : Setting)

/-- The map keeps the givens, leaves each of the `fixed` areas where it is, and at most exchanges
the regions. -/
def keeps (fixed : List (List Square)) (map : BoardMap) : Bool :=
  let image (area : List Square) := (area.map (map.squares.getD · 0)).mergeSort
  let regions := c.regions.map (·.2)
  c.givens.all (map.image · ∈ c.givens) && fixed.all (fun area => image area == area) &&
    (regions.map image).isPerm regions

def givenSites (kind : Kind) : List Nat :=
  ((c.givens.filter (·.kind == kind)).map (·.square)).mergeSort

def readGroup (p : Problem) (json : Json) : Naming Group := do
  let names := (← json.toText).splitOn "+"
  let generators ← names.flatMapM (c.generators ·)
  let matrices := closure (fun m => generators.map fun g => m.map g.apply) [c.identity]
  let shifts := if "shifts" ∈ names then c.shifts else [c.size.map fun _ => 0]
  let images := (matrices.flatMap fun m => shifts.filterMap (c.squareImages? m)).eraseDups
  let fixed := c.barred :: c.descriptions.map (·.ends) ++ (← get)
  let traits := c.descriptions.zipIdx.map fun (d, kind) => (d.toNature, c.givenSites kind)
  let labels := if "rename" ∈ names then traits.map traits.idxOf else c.kinds
  return ⟨(images.filterMap p.boardMap?).filter (c.keeps fixed), labels⟩

end Setting
end Boardproof
