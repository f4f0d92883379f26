import Boardproof.Spec.Board
/-!
What is placed: "Pieces", "Tiles" and "Routes" in `docs/reference/problem-files.md`.

A kind has *sites*, where it may be put. A piece's sites are the squares. Those of a tile, or of the
moves of a route, are sets of squares, and go by their numbers in a list.
-/
namespace Boardproof

/-- A kind goes by its place in the problem's list, from 0. -/
abbrev Kind := Nat

/-- A piece, a tile or a move. -/
structure Piece where
  kind : Kind
  /-- For a tile or a move, the number of its site. -/
  square : Square
  deriving DecidableEq

/-- A placement says which pieces are on the board. -/
abbrev Placement := Piece → Bool

/-- Each of these kinds of piece on each of these squares. -/
def pieces (kinds : List Kind) (squares : List Square) : List Piece :=
  squares.flatMap fun square => kinds.map (⟨·, square⟩)

/-- How many pieces of these kinds stand on these squares. -/
def Placement.count (X : Placement) (kinds : List Kind) (squares : List Square) : Nat :=
  (pieces kinds squares).countP X

/-- When a tile or a move counts as in an area. -/
inductive Lying | wholly | partly

def Lying.within : Lying → (site area : List Square) → Bool
  | .wholly, site, area => site.all (· ∈ area)
  | .partly, site, area => site.any (· ∈ area)

/-- All that there is to place. -/
structure Stock where
  kindCount : Nat
  squareCount : Nat
  /-- The squares of each site of a tile or a route. A piece has no such list. -/
  sites : Kind → Option (Array (List Square)) := fun _ => none

namespace Stock
variable (p : Stock)

def kinds : List Kind := List.range p.kindCount

def squares : List Square := List.range p.squareCount

def isPiece (kind : Kind) : Bool := (p.sites kind).isNone

def pieceKinds : List Kind := p.kinds.filter p.isPiece

def siteCount (kind : Kind) : Nat := (p.sites kind).elim p.squareCount (·.size)

/-- Each of these kinds on each of its sites. -/
def everywhere (kinds : List Kind) : List Piece :=
  kinds.flatMap fun kind => (List.range (p.siteCount kind)).map (⟨kind, ·⟩)

/-- The squares under a piece, a tile or a move. -/
def under (piece : Piece) : List Square :=
  (p.sites piece.kind).elim [piece.square] (·.getD piece.square [])

/-- The tile or the move of this kind that is on just these squares. -/
def on? (kind : Kind) (squares : List Square) : Option Piece :=
  ((p.sites kind).bind (·.idxOf? squares.mergeSort)).map (⟨kind, ·⟩)

/-- The pieces, tiles and moves of these kinds that can lie in an area. -/
def inArea (kinds : List Kind) (area : List Square) (lying := Lying.partly) : List Piece :=
  pieces (kinds.filter p.isPiece) area ++
    (p.everywhere (kinds.filter (!p.isPiece ·))).filter fun q => lying.within (p.under q) area

/-- How many of them do. -/
def count (X : Placement) (kinds : List Kind) (area : List Square) (lying := Lying.partly) : Nat :=
  (p.inArea kinds area lying).countP X

/-- Whatever is placed is of one of the kinds, and on one of that kind's sites. -/
def Fits (X : Placement) : Prop :=
  ∀ piece, X piece → piece.kind < p.kindCount ∧ piece.square < p.siteCount piece.kind

end Stock
end Boardproof
