import Boardproof.Rows
import Boardproof.Spec.Problem
/-!
Formulas: gates written out as trees, with no numbers for them yet.

`Ground/` turns a problem into formulas as `docs/specification/grounding.md` does, and proves that they hold of
just its solutions. A formula is found among a model's gates by its content, so nothing here
depends on the order in which gates are made.
-/
namespace Boardproof

inductive Formula
  | piece (piece : Piece)
  | not (inner : Formula)
  | any (options : List Formula)
  | threshold (least : Nat) (weights : List Nat) (counted : List Formula)
  deriving Inhabited

namespace Formula

def eval (X : Placement) : Formula → Bool
  | piece q => X q
  | not inner => !inner.eval X
  | any options => (options.map (eval X)).any id
  | threshold least weights counted =>
    least ≤ (weights.zipWith (fun w value => if value then w else 0) (counted.map (eval X))).sum

/-- Formulas, each with its weight. -/
abbrev Sum := List (Nat × Formula)

/-- The total weight of the true formulas. -/
def Sum.value (X : Placement) (sum : Sum) : Nat :=
  (sum.map fun t => if t.2.eval X then t.1 else 0).sum

def Sum.negate (sum : Sum) : Sum := sum.map fun t => (t.1, not t.2)

def Sum.atLeast (n : Nat) (sum : Sum) : Formula := threshold n (sum.map (·.1)) (sum.map (·.2))

def Sum.lessThan (n : Nat) (sum : Sum) : Formula := sum.negate.atLeast (totalWeight sum + 1 - n)

def Sum.atMost (n : Nat) (sum : Sum) : Formula := sum.lessThan (n + 1)

def all (required : List Formula) : Formula := not (any (required.map not))

def atLeast (n : Nat) (counted : List Formula) : Formula := Sum.atLeast n (ones counted)

def atMost (n : Nat) (counted : List Formula) : Formula := Sum.atMost n (ones counted)

def clause (options : List Formula) : Formula := atLeast 1 options

/-- A formula for each of these kinds on each of these squares. -/
def on (kinds : List Kind) (squares : List Square) : List Formula :=
  (pieces kinds squares).map piece

variable {X : Placement} {fs : List Formula} {sum : Sum} {n : Nat}

@[simp] theorem eval_piece {q : Piece} : (piece q).eval X = X q := by rw [eval]

@[simp] theorem eval_not {f : Formula} : (not f).eval X = !f.eval X := by rw [eval]

@[simp] theorem eval_any : (any fs).eval X = fs.any (eval X) := by simp [eval]

@[simp] theorem Sum.value_ones : Sum.value X (ones fs) = fs.countP (eval X) := by
  induction fs <;> simp_all [ones, value, List.countP_cons, Nat.add_comm]

theorem Sum.value_negate (X : Placement) (sum : Sum) :
    sum.negate.value X + sum.value X = totalWeight sum := by
  unfold negate value totalWeight
  induction sum with
  | nil => rfl
  | cons t ts ih =>
    simp only [List.map_cons, List.sum_cons, eval_not]
    cases t.2.eval X <;> simp only [Bool.not_false, Bool.not_true, Bool.false_eq_true, if_true,
      if_false] <;> omega

theorem Sum.value_le (X : Placement) (sum : Sum) : sum.value X ≤ totalWeight sum :=
  value_negate X sum ▸ Nat.le_add_left ..

@[simp] theorem Sum.eval_atLeast : (sum.atLeast n).eval X = decide (n ≤ sum.value X) := by
  rw [Bool.eq_iff_iff, decide_eq_true_iff]
  simp [atLeast, eval, value]

@[simp] theorem Sum.eval_lessThan : (sum.lessThan n).eval X = decide (sum.value X < n) := by
  have := value_negate X sum
  simp only [lessThan, eval_atLeast, decide_eq_decide]
  omega

@[simp] theorem Sum.eval_atMost : (sum.atMost n).eval X = decide (sum.value X ≤ n) := by
  simp [atMost, Nat.lt_succ_iff]

@[simp] theorem eval_atLeast : (atLeast n fs).eval X = decide (n ≤ fs.countP (eval X)) := by
  simp [atLeast]

@[simp] theorem eval_clause : (clause fs).eval X = fs.any (eval X) := by
  rw [Bool.eq_iff_iff]; simp [clause]

@[simp] theorem eval_all : (all fs).eval X = fs.all (eval X) := by
  simp [all, List.all_eq_not_any_not, Function.comp_def]

theorem count_not : (fs.map not).countP (eval X) + fs.countP (eval X) = fs.length := by
  simpa [Function.comp_def, Nat.add_comm] using (List.length_eq_countP_add_countP (eval X)).symm

@[simp] theorem eval_atMost : (atMost n fs).eval X = decide (fs.countP (eval X) ≤ n) := by
  simp [atMost]

@[simp] theorem count_on {kinds : List Kind} {squares : List Square} :
    (on kinds squares).countP (eval X) = X.count kinds squares := by
  simp [on, Placement.count, Function.comp_def]

@[simp] theorem any_on {kinds : List Kind} {squares : List Square} :
    (on kinds squares).any (eval X) = decide (0 < X.count kinds squares) := by
  rw [← count_on, Bool.eq_iff_iff, decide_eq_true_iff, List.countP_pos_iff, List.any_eq_true]

end Formula
open Formula

/-! ## Counting pieces -/

section
variable {X : Placement} {kinds : List Kind} {squares : List Square}

@[simp] theorem mem_pieces {q : Piece} :
    q ∈ pieces kinds squares ↔ q.kind ∈ kinds ∧ q.square ∈ squares := by
  simp only [pieces, List.mem_flatMap, List.mem_map]
  exact ⟨by rintro ⟨s, hs, k, hk, rfl⟩; exact ⟨hk, hs⟩, fun ⟨hk, hs⟩ => ⟨_, hs, _, hk, rfl⟩⟩

theorem Placement.count_pos :
    0 < X.count kinds squares ↔ ∃ k ∈ kinds, ∃ s ∈ squares, X ⟨k, s⟩ := by
  simp only [count, List.countP_pos_iff, mem_pieces]
  exact ⟨fun ⟨q, ⟨hk, hs⟩, h⟩ => ⟨_, hk, _, hs, h⟩, fun ⟨_, hk, _, hs, h⟩ => ⟨_, ⟨hk, hs⟩, h⟩⟩

theorem Placement.count_kind {k : Kind} : X.count [k] squares = squares.countP (X ⟨k, ·⟩) := by
  simp [count, pieces, ← List.map_eq_flatMap, Function.comp_def]

theorem Placement.count_square {s : Square} : X.count kinds [s] = kinds.countP (X ⟨·, s⟩) := by
  simp [count, pieces, Function.comp_def]

theorem countP_le_one {α : Type} {l : List α} {test : α → Bool} (distinct : l.Nodup) :
    l.countP test ≤ 1 ↔ ∀ a ∈ l, ∀ b ∈ l, test a → test b → a = b := by
  have nodup := distinct.filter test
  have mem (a : α) : a ∈ l.filter test ↔ a ∈ l ∧ test a := List.mem_filter
  rw [List.countP_eq_length_filter]
  match l.filter test, nodup, mem with
  | [], _, mem | [_], _, mem => grind
  | a :: b :: _, nodup, mem =>
    have ⟨ha, ta⟩ := (mem a).1 (by simp)
    have ⟨hb, tb⟩ := (mem b).1 (by simp)
    exact ⟨by simp, fun h => absurd (h a ha b hb ta tb) (List.rel_of_pairwise_cons nodup (by simp))⟩

end

/-! ## Counting sites -/

namespace Stock

/-- A formula for each piece, tile or move of these kinds that can lie in the area. -/
def lyingIn (p : Stock) (kinds : List Kind) (area : List Square) (lying := Lying.partly) :
    List Formula :=
  (p.inArea kinds area lying).map piece

variable {p : Stock} {X : Placement} {kinds : List Kind} {area : List Square} {lying : Lying}

@[simp] theorem mem_everywhere {q : Piece} :
    q ∈ p.everywhere kinds ↔ q.kind ∈ kinds ∧ q.square < p.siteCount q.kind := by
  simp only [everywhere, List.mem_flatMap, List.mem_map, List.mem_range]
  exact ⟨by rintro ⟨k, hk, s, hs, rfl⟩; exact ⟨hk, hs⟩, fun ⟨hk, hs⟩ => ⟨_, hk, _, hs, rfl⟩⟩

@[simp] theorem count_lyingIn :
    (p.lyingIn kinds area lying).countP (eval X) = p.count X kinds area lying := by
  simp [lyingIn, count, Function.comp_def]

@[simp] theorem any_lyingIn :
    (p.lyingIn kinds area lying).any (eval X) = decide (0 < p.count X kinds area lying) := by
  rw [← count_lyingIn, Bool.eq_iff_iff, decide_eq_true_iff, List.countP_pos_iff, List.any_eq_true]

end Stock

namespace Problem

/-- A formula for each site of the kind. -/
def army (p : Problem) (kind : Kind) : List Formula := (p.everywhere [kind]).map piece

/-- The kinds of piece. Nothing in `Problem` keeps one from being listed as a route. -/
def standing (p : Problem) : List Kind := (p.kinds.filter (!p.isRoute ·)).filter p.isPiece

variable {p : Problem} {X : Placement} {kind : Kind}

@[simp] theorem count_army : (p.army kind).countP (eval X) = p.size X kind := by
  simp [army, size, Function.comp_def]

@[simp] theorem any_army : (p.army kind).any (eval X) = decide (0 < p.size X kind) := by
  rw [← count_army, Bool.eq_iff_iff, decide_eq_true_iff, List.countP_pos_iff, List.any_eq_true]

theorem onBoard {s : Square} (fits : p.Fits X) (stands : kind ∈ p.standing) (there : X ⟨kind, s⟩) :
    s ∈ p.squares := by
  have none := Option.isNone_iff_eq_none.1 (List.mem_filter.1 stands).2
  simpa [Stock.siteCount, none, Stock.squares] using (fits _ there).2

theorem Uncrowded.pieces {s : Square} (h : p.Uncrowded X) (unshared : p.shareSquares = false)
    (mem : s ∈ p.squares) : X.count p.standing [s] ≤ 1 := by
  have := h p.kinds (by simp [rivals, unshared]) s mem
  rw [occupants, Stock.count, Stock.inArea, List.countP_append] at this
  exact Nat.le_trans (Nat.le_trans (Nat.le_add_right ..) (Nat.le_add_right ..)) this

end Problem
end Boardproof
