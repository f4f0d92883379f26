import Boardproof.Ground.Formula
import Boardproof.Proof.Models
/-! Finding formulas among the gates of a model, and placements among its assignments. -/
namespace Boardproof

namespace Problem
variable (p : Problem)

def Has (q : Piece) : Prop := q.kind < p.kindCount ∧ q.square < p.squareCount

instance {q : Piece} : Decidable (p.Has q) := instDecidableAnd

def variableCount : Nat := p.kindCount * p.squareCount

def variableOf (q : Piece) : Nat := q.kind * p.squareCount + q.square

def pieceOf (v : Nat) : Piece := ⟨v / p.squareCount, v % p.squareCount⟩

def placementOf (a : Assignment) : Placement := fun q => p.Has q && a (p.variableOf q)

def assignmentOf (X : Placement) : Assignment := fun v => v < p.variableCount && X (p.pieceOf v)

variable {p} {q : Piece} {a b : Assignment} {X : Placement}

theorem variableOf_lt (h : p.Has q) : p.variableOf q < p.variableCount :=
  Nat.lt_of_lt_of_le (Nat.succ_mul .. ▸ Nat.add_lt_add_left h.2 _) (Nat.mul_le_mul_right _ h.1)

theorem pieceOf_variableOf (h : p.Has q) : p.pieceOf (p.variableOf q) = q := by
  rw [pieceOf, variableOf, Nat.mul_comm, Nat.mul_add_div (Nat.zero_lt_of_lt h.2), Nat.mul_add_mod,
    Nat.div_eq_of_lt h.2, Nat.mod_eq_of_lt h.2]
  rfl

theorem placementOf_fits : p.Fits (p.placementOf a) :=
  fun _ h => of_decide_eq_true (Bool.and_eq_true_iff.1 h).1

theorem placementOf_congr (agree : Agree p.variableCount a b) :
    p.placementOf a = p.placementOf b := by
  funext q
  by_cases h : p.Has q <;> simp only [placementOf, h, decide_false, Bool.false_and]
  rw [agree _ (variableOf_lt h)]

theorem placementOf_assignmentOf (fits : p.Fits X) : p.placementOf (p.assignmentOf X) = X := by
  funext q
  by_cases h : p.Has q
  · simp [placementOf, assignmentOf, h, variableOf_lt h, pieceOf_variableOf h]
  · simpa [placementOf, h] using mt (fits q) h

theorem assignmentOf_placementOf : Agree p.variableCount (p.assignmentOf (p.placementOf a)) a := by
  intro v h
  have has : p.Has (p.pieceOf v) :=
    ⟨Nat.div_lt_of_lt_mul (Nat.mul_comm .. ▸ h), Nat.mod_lt _ (Nat.pos_of_lt_mul_left h)⟩
  have back : p.variableOf (p.pieceOf v) = v := Nat.div_add_mod' ..
  simp [assignmentOf, placementOf, h, has, back]

end Problem

structure Matcher where
  problem : Problem
  model : Model
  /-- A guess at each gate's place. -/
  table : Std.HashMap Threshold Nat

namespace Matcher
variable (m : Matcher)

abbrev gate? (t : Threshold) : Option Literal := m.model.gate? m.table t

mutual
def literal? : Formula → Option Literal
  | .piece q => if m.problem.Has q then some ⟨m.problem.variableOf q, true⟩ else none
  | .not inner => (literal? inner).map (·.negate)
  | .any options => (literals? options).bind fun found => m.gate? (.tidy ⟨ones found, 1⟩)
  | .threshold least weights counted =>
    (literals? counted).bind fun found => m.gate? (.sorted ⟨weights.zip found, least⟩)

def literals? : List Formula → Option (List Literal)
  | [] => some []
  | f :: rest => (literal? f).bind fun l => (literals? rest).map (l :: ·)
end

def terms? (sum : Formula.Sum) : Option Terms :=
  (m.literals? (sum.map (·.2))).map (sum.map (·.1)).zip

def row? : Formula → Option Threshold
  | .threshold least weights counted =>
    (m.literals? counted).map fun found => .sorted ⟨weights.zip found, least⟩
  | _ => none

def rows? (formulas : List Formula) : Option (List Threshold) :=
  let found := formulas.map m.row?
  if found.all (·.isSome) then some ((found.filterMap id).filter (·.least ≠ 0)) else none

variable {m} {a : Assignment}

private theorem threshold_holds {least : Nat} {weights : List Nat} {ls : List Literal}
    {fs : List Formula} {X : Placement} (same : ls.map (·.value a) = fs.map (·.eval X)) :
    Threshold.Holds ⟨weights.zip ls, least⟩ a ↔ (Formula.threshold least weights fs).eval X := by
  simp [Formula.eval, ← same, Threshold.Holds, weigh, List.zip, List.zipWith_map_right]

mutual
theorem literal?_value (gates : m.model.GatesHold a) {f : Formula} {l : Literal} (h : m.literal? f =
    some l) :
    l.value a = f.eval (m.problem.placementOf a) := by
  match f with
  | .piece q =>
    obtain ⟨has, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 (literal?.eq_1 .. ▸ h)
    simp [Literal.value, Problem.placementOf, has]
  | .not inner =>
    obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 (literal?.eq_2 .. ▸ h)
    rw [Literal.value_negate, Formula.eval_not, literal?_value gates found]
  | .any options =>
    obtain ⟨_, found, gate⟩ := Option.bind_eq_some_iff.1 (literal?.eq_3 .. ▸ h)
    rw [Bool.eq_iff_iff, Model.gate?_value gates gate, Threshold.tidy_holds, Formula.eval,
      ← literals?_values gates found]
    simp [Threshold.Holds]
  | .threshold least weights counted =>
    obtain ⟨_, found, gate⟩ := Option.bind_eq_some_iff.1 (literal?.eq_4 .. ▸ h)
    rw [Bool.eq_iff_iff, Model.gate?_value gates gate, Threshold.sorted_holds,
      threshold_holds (literals?_values gates found)]

theorem literals?_values (gates : m.model.GatesHold a) {fs : List Formula} {ls : List Literal}
    (h : m.literals? fs = some ls) :
    ls.map (·.value a) = fs.map (·.eval (m.problem.placementOf a)) := by
  match fs with
  | [] => cases h; rfl
  | f :: rest =>
    obtain ⟨l, first, h⟩ := Option.bind_eq_some_iff.1 (literals?.eq_2 .. ▸ h)
    obtain ⟨_, others, rfl⟩ := Option.map_eq_some_iff.1 h
    rw [List.map_cons, List.map_cons, literal?_value gates first, literals?_values gates others]
end

theorem terms?_value (gates : m.model.GatesHold a) {sum : Formula.Sum} {terms : Terms}
    (h : m.terms? sum = some terms) : weigh a terms = sum.value (m.problem.placementOf a) := by
  obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 h
  have same (n : Nat) := threshold_holds (least := n) (weights := sum.map (·.1))
    (literals?_values gates found)
  simp only [← Formula.Sum.atLeast.eq_1, Formula.Sum.eval_atLeast, decide_eq_true_eq] at same
  exact Nat.le_antisymm ((same _).1 (Nat.le_refl _)) ((same _).2 (Nat.le_refl _))

theorem row?_holds (gates : m.model.GatesHold a) {f : Formula} {t : Threshold} (h : m.row? f =
    some t) :
    t.Holds a ↔ f.eval (m.problem.placementOf a) := by
  unfold row? at h
  split at h
  · obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 h
    rw [Threshold.sorted_holds, threshold_holds (literals?_values gates found)]
  · contradiction

theorem rows?_hold (gates : m.model.GatesHold a) {fs : List Formula} {ts : List Threshold}
    (h : m.rows? fs = some ts) :
    (∀ t ∈ ts, t.Holds a) ↔ fs.all (·.eval (m.problem.placementOf a)) := by
  obtain ⟨found, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  simp only [List.all_eq_true, List.forall_mem_map, Option.isSome_iff_exists] at found
  simp only [List.all_eq_true, List.mem_filter, List.filterMap_map, List.mem_filterMap]
  refine ⟨fun all f mem => ?_, fun all t ⟨⟨f, mem, row⟩, _⟩ => (row?_holds gates row).2 (all f mem)⟩
  obtain ⟨t, row⟩ := found f mem
  refine (row?_holds gates row).1 ?_
  by_cases zero : t.least = 0
  · simp [Threshold.Holds, zero]
  · exact all t ⟨⟨f, mem, row⟩, by simpa⟩

end Matcher
end Boardproof
