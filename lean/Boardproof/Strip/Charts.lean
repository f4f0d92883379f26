import Boardproof.Strip.Demands
import Boardproof.Strip.Sums
/-!
# Placements as words

A *place* is a column and a row of the endless strip, both from 0. A *chart* says which square of a
finite problem is at each place. It turns a placement into a word, which has a bit for each kind on
each square, column by column.
-/
namespace Boardproof.Strip

abbrev Place := Int × Nat

/-- What all the lengths of a strip have in common. -/
structure Geometry where
  width : Nat
  kinds : Nat
  shareSquares : Bool
  /-- Where a kind reaches from a row of column 0, but for its endless rides. -/
  moves : Kind → Nat → List Place
  /-- The kinds that ride both ways along their row, as a rook does. -/
  endless : List Kind
  width_pos : 0 < width
  kinds_pos : 0 < kinds

namespace Geometry
variable (g : Geometry)

def bits : Nat := g.width * g.kinds

def index (a : Place) (k : Kind) : Int := (a.1 * g.width + a.2) * g.kinds + k

def targets (k : Kind) (a : Place) : List Place := (g.moves k a.2).map fun m => (a.1 + m.1, m.2)

def Attacks (k : Kind) (a b : Place) : Prop :=
  b ∈ g.targets k a ∨ k ∈ g.endless ∧ b.2 = a.2 ∧ b.1 ≠ a.1

/-- Every attack is of bounded length. -/
class Short : Prop where
  noneEndless : g.endless = []

/-- The problem has only pieces, which nothing blocks, and no square of it is special. -/
structure Plain (p : Problem) : Prop where
  kindCount : p.kindCount = g.kinds
  shareSquares : p.shareSquares = g.shareSquares
  sites : ∀ k, p.sites k = none
  blockers : p.blockers = []
  givens : p.givens = []
  barred : p.barred = []
  routes : p.routes = []
  maximal : p.maximal = []
  inside : ∀ q t, q.square ∈ p.squares → t ∈ p.reach q → t ∈ p.squares

def placeAt (i : Int) : Place := (i / g.kinds / g.width, (i / g.kinds % g.width).toNat)

variable {g} {a : Place} {k : Kind}

theorem placeAt_index (row : a.2 < g.width) (kind : k < g.kinds) :
    g.placeAt (g.index a k) = a ∧ g.index a k % g.kinds = k := by
  have digit (q : Int) {r n : Nat} (less : r < n) : (q * n + r) / n = q ∧ (q * n + r) % n = r :=
    (Int.ediv_emod_unique (by omega)).2 ⟨by grind, by omega, by omega⟩
  simp only [placeAt, index, digit _ kind, digit _ row, Int.toNat_natCast, and_self]

theorem placeAt_row (i : Int) : (g.placeAt i).2 < g.width := by
  have positive := g.width_pos
  have := Int.emod_lt_of_pos (i / g.kinds) (b := g.width) (by omega)
  simp only [placeAt]
  omega

theorem index_placeAt (i : Nat) : g.index (g.placeAt i) (i % g.kinds) = i := by
  have positive := g.width_pos
  simp only [index, placeAt, Int.toNat_of_nonneg (Int.emod_nonneg _ (by omega : (g.width : Int) ≠ 0)),
    Int.natCast_emod, Int.ediv_mul_add_emod]

theorem placeAt_column {i : Int} {columns : Nat} :
    0 ≤ (g.placeAt i).1 ∧ (g.placeAt i).1 < columns ↔ 0 ≤ i ∧ i < (columns * g.bits : Nat) := by
  have width : (0 : Int) < g.width := Int.natCast_pos.2 g.width_pos
  have kinds : (0 : Int) < g.kinds := Int.natCast_pos.2 g.kinds_pos
  simp only [placeAt, Int.ediv_nonneg_iff_of_pos width, Int.ediv_nonneg_iff_of_pos kinds,
    Int.ediv_lt_iff_lt_mul width, Int.ediv_lt_iff_lt_mul kinds, bits, Int.natCast_mul, Int.mul_assoc]

end Geometry

namespace Geometry.Plain
variable {g : Geometry} {p : Problem} (plain : g.Plain p) {X : Placement}
include plain

theorem fits_iff : p.Fits X ↔ ∀ q, X q → q.kind < g.kinds ∧ q.square < p.squareCount := by
  simp [Stock.Fits, Stock.siteCount, plain.sites, plain.kindCount]

theorem filter_isPiece {kinds : List Kind} : kinds.filter p.isPiece = kinds := by
  simp [Stock.isPiece, plain.sites]

theorem pieceKinds : p.pieceKinds = List.range g.kinds := by
  rw [Stock.pieceKinds, plain.filter_isPiece, Stock.kinds, plain.kindCount]

theorem inArea {kinds : List Kind} {area : List Square} {lying : Lying} :
    p.inArea kinds area lying = pieces kinds area := by
  rw [Stock.inArea, plain.filter_isPiece]
  simp [Stock.everywhere, Stock.isPiece, plain.sites]

theorem count {kinds : List Kind} {area : List Square} {lying : Lying} :
    p.count X kinds area lying = X.count kinds area := by
  rw [Stock.count, plain.inArea, Placement.count]

theorem attacks_iff {q : Piece} {s : Square} : p.attacks X q s ↔ s ∈ p.reach q := by
  simp [Problem.attacks, Problem.reach, plain.blockers, pieces]

theorem attacked {q : Piece} : p.attacked X q = p.reach q :=
  List.filter_eq_self.2 fun _ => plain.attacks_iff.2

end Geometry.Plain

/-- The problem's squares, laid on the endless strip. -/
structure Laying (g : Geometry) (p : Problem) where
  plain : g.Plain p
  square : Place → Option Square
  row : ∀ {a s}, square a = some s → a.2 < g.width
  injective : ∀ {a b s}, square a = some s → square b = some s → a = b
  onto : ∀ {s}, s ∈ p.squares ↔ ∃ a, square a = some s
  reach : ∀ {a s k t}, square a = some s → (t ∈ p.reach ⟨k, s⟩ ↔ ∃ b, g.Attacks k a b ∧ square b = some t)

theorem Laying.short_reach {g : Geometry} [short : g.Short] {p : Problem} (l : Laying g p) {a s k t}
    (found : l.square a = some s) : t ∈ p.reach ⟨k, s⟩ ↔ ∃ b ∈ g.targets k a, l.square b = some t := by
  simp only [l.reach found, Geometry.Attacks, short.noneEndless, List.not_mem_nil, false_and, or_false]

theorem Geometry.attacks_shift {g : Geometry} {k : Kind} {a b : Place} (x : Int) :
    g.Attacks k (a.1 + x, a.2) (b.1 + x, b.2) ↔ g.Attacks k a b := by
  simp [Attacks, targets, Prod.ext_iff, Int.add_right_comm _ x]

/-- The same, with this column called 0. -/
def Laying.from {g : Geometry} {p : Problem} (l : Laying g p) (column : Int) : Laying g p where
  plain := l.plain
  square a := l.square (a.1 + column, a.2)
  row h := (l.row h :)
  injective left right := by have := l.injective left right; grind
  onto := l.onto.trans ⟨fun ⟨a, h⟩ => ⟨(a.1 - column, a.2), by simpa⟩, fun ⟨_, h⟩ => ⟨_, h⟩⟩
  reach h := (l.reach h).trans
    ⟨fun ⟨b, attacks, there⟩ => ⟨(b.1 - column, b.2), (g.attacks_shift column).1 (by simpa), by simpa⟩,
      fun ⟨_, attacks, there⟩ => ⟨_, (g.attacks_shift column).2 attacks, there⟩⟩

/-- The squares fill the first so many columns. -/
structure Chart (g : Geometry) (p : Problem) (columns : Nat) extends Laying g p where
  covers : ∀ {a}, a.2 < g.width → ((square a).isSome ↔ 0 ≤ a.1 ∧ a.1 < columns)

namespace Chart
variable {g : Geometry} {p : Problem} {columns : Nat} (c : Chart g p columns) {X : Placement}

def pieceAt (i : Nat) : Piece := ⟨i % g.kinds, (c.square (g.placeAt i)).getD 0⟩

def order : List Piece := (List.range (columns * g.bits)).map c.pieceAt

def word (X : Placement) : List Bool := c.order.map X

def placement (word : List Bool) : Placement := fun q => word.getD (c.order.idxOf q) false

theorem of_square {a : Place} {s : Square} (found : c.square a = some s) :
    ∃ x row : Nat, a = ((x : Int), row) ∧ row < g.width :=
  have ⟨x, same⟩ := Int.eq_ofNat_of_zero_le ((c.covers (c.row found)).1 (by simp [found])).1
  ⟨x, a.2, by rw [← same], c.row found⟩

theorem isSome_placeAt {i : Int} :
    (c.square (g.placeAt i)).isSome ↔ 0 ≤ i ∧ i < (columns * g.bits : Nat) :=
  (c.covers (g.placeAt_row i)).trans g.placeAt_column

theorem square_placeAt {i : Nat} (less : i < columns * g.bits) :
    c.square (g.placeAt i) = some (c.pieceAt i).square := by
  obtain ⟨s, found⟩ := Option.isSome_iff_exists.1 ((c.isSome_placeAt (i := i)).2 (by omega))
  simp [pieceAt, found]

theorem exists_index {a : Place} {s : Square} {k : Kind} (found : c.square a = some s)
    (kind : k < g.kinds) : ∃ i < columns * g.bits, g.index a k = i ∧ c.pieceAt i = ⟨k, s⟩ := by
  have ⟨place, remainder⟩ := g.placeAt_index (c.row found) kind
  have inside := (c.isSome_placeAt (i := g.index a k)).1 (by simp [place, found])
  obtain ⟨i, same⟩ := Int.eq_ofNat_of_zero_le inside.1
  rw [same] at place remainder
  exact ⟨i, by omega, same, by simpa [pieceAt, place, found] using Int.ofNat_inj.1 remainder⟩

theorem tape_word {a : Place} {k : Kind} (row : a.2 < g.width) (kind : k < g.kinds) :
    Tape.of (c.word X) (g.index a k) = (c.square a).map (X ⟨k, ·⟩) := by
  cases found : c.square a with
  | some s =>
    obtain ⟨i, less, same, piece⟩ := c.exists_index found kind
    simp [same, Tape.of, word, order, less, piece]
  | none =>
    have outside := c.isSome_placeAt (i := g.index a k)
    rw [(g.placeAt_index row kind).1, found] at outside
    simp only [Option.isSome_none, Bool.false_eq_true, false_iff] at outside
    simp [Tape.of, word, order]
    omega

theorem mem_order {q : Piece} : q ∈ c.order ↔ q.kind < g.kinds ∧ q.square ∈ p.squares := by
  simp only [order, List.mem_map, List.mem_range]
  constructor
  · rintro ⟨i, less, rfl⟩
    exact ⟨Nat.mod_lt _ g.kinds_pos, c.onto.2 ⟨_, c.square_placeAt less⟩⟩
  · intro ⟨kind, square⟩
    obtain ⟨a, found⟩ := c.onto.1 square
    obtain ⟨i, less, -, piece⟩ := c.exists_index found kind
    exact ⟨i, less, piece⟩

theorem nodup_order : c.order.Nodup := by
  refine List.pairwise_map.2 (List.nodup_range.imp_of_mem fun {i j} left right differ same => ?_)
  have place := c.injective (c.square_placeAt (List.mem_range.1 left))
    (same ▸ c.square_placeAt (List.mem_range.1 right))
  have kind : i % g.kinds = j % g.kinds := congrArg Piece.kind same
  have := g.index_placeAt i
  rw [place, kind, g.index_placeAt] at this
  omega

theorem fits_iff : p.Fits X ↔ ∀ q, X q → q ∈ c.order := by
  simp [c.plain.fits_iff, mem_order, Stock.squares]

theorem length_order : c.order.length = columns * g.bits := by simp [order]

theorem fits_placement {word : List Bool} (length : word.length = columns * g.bits) :
    p.Fits (c.placement word) :=
  c.fits_iff.2 fun q present => Decidable.byContradiction fun absent => by
    simp [placement, List.idxOf_eq_length absent, length_order, ← length] at present

theorem word_placement {word : List Bool} (length : word.length = columns * g.bits) :
    c.word (c.placement word) = word :=
  List.ext_getElem (by simp [Chart.word, length_order, length]) fun i _ less => by
    simp [Chart.word, placement, c.nodup_order.idxOf_getElem, less]

theorem placement_word (fits : p.Fits X) : c.placement (c.word X) = X := by
  funext q
  by_cases mem : q ∈ c.order
  · simp [placement, word, List.idxOf_lt_length_of_mem mem]
  · simpa [placement, word, List.idxOf_eq_length mem] using mt (c.fits_iff.1 fits q) mem

end Chart

/-! ## Weights -/

/-- Kinds, each with a weight. A kind may come several times. -/
abbrev Weights := List (Kind × Nat)

def Weights.total (weights : Weights) (p : Problem) (X : Placement) : Nat :=
  (weights.map fun (k, weight) => weight * (p.squares.map fun s => (X ⟨k, s⟩).toNat).sum).sum

/-- The weight of each bit of a square. -/
def Weights.byKind (weights : Weights) (kinds : Nat) : List Nat :=
  (List.range kinds).map fun j => (weights.map fun (k, weight) => if k = j then weight else 0).sum

theorem Chart.weigh_word {g : Geometry} {p : Problem} {columns : Nat} (c : Chart g p columns)
    {X : Placement} (fits : p.Fits X) (weights : Weights) :
    weigh (weights.byKind g.kinds) 0 (c.word X) = weights.total p X := by
  let weight (q : Piece) := (weights.byKind g.kinds).getD q.kind 0 * (X q).toNat
  have along (n i : Nat) : weigh (weights.byKind g.kinds) i (((List.range' i n).map c.pieceAt).map X) =
      (((List.range' i n).map c.pieceAt).map weight).sum := by
    induction n generalizing i with
    | zero => rfl
    | succ n ih =>
      simp only [List.range'_succ, List.map_cons, weigh, ih, List.sum_cons]
      rw [Nat.mul_comm, show (weights.byKind g.kinds).length = g.kinds by simp [Weights.byKind]]
      rfl
  have reordered : c.order.Perm (pieces (List.range g.kinds) p.squares) :=
    (List.perm_ext_iff_of_nodup c.nodup_order (nodup_pieces List.nodup_range List.nodup_range)).2
      fun q => by simp [c.mem_order, mem_pieces, Stock.squares]
  rw [word, order, List.range_eq_range', along, ← List.range_eq_range', ← order,
    (reordered.map _).sum_nat, sum_pieces]
  let size (k : Kind) := (p.squares.map fun s => (X ⟨k, s⟩).toNat).sum
  calc
    _ = ((List.range g.kinds).map fun j =>
        (weights.map fun entry => if entry.1 = j then entry.2 * size j else 0).sum).sum :=
      sum_congr fun j mem => by
        simp only [weight, sum_mul, Weights.byKind, List.getD_eq_getElem?_getD, List.getElem?_map,
          List.getElem?_range (List.mem_range.1 mem), Option.map_some, Option.getD_some]
        rw [Nat.mul_comm, ← sum_mul]
        exact sum_congr fun entry _ => by split <;> simp [size, Nat.mul_comm]
    _ = weights.total p X := by
      rw [sum_swap]
      refine sum_congr fun (k, weight) _ => ?_
      rw [sum_single (h := fun j => weight * size j)]
      split
      · rfl
      next unknown =>
        have absent (s) : X ⟨k, s⟩ = false := by
          simpa using mt (fun h => (c.plain.fits_iff.1 fits ⟨k, s⟩ h).1) unknown
        simp [absent]

end Boardproof.Strip
