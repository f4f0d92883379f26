import Boardproof.Endings.Gates
/-!
# Rows that say the same, with the simplest gates replaced by their inputs

This follows `kernel/evidence/unfolding.py`.
-/

namespace Boardproof.Ending

variable {M : Model} {a : Assignment} {l : Literal} {row : Threshold}

/-- If the literal is a gate's, the threshold that holds just when it is true. -/
def meaning (M : Model) (l : Literal) : Option Threshold :=
  (gateOf M l.var).map fun gate => if l.positive then gate else gate.opposite

theorem meaning_iff {t : Threshold} (gates : M.GatesHold a) (found : meaning M l = some t) :
    t.Holds a ↔ l.value a := by
  obtain ⟨gate, isGate, rfl⟩ := Option.map_eq_some_iff.1 found
  cases sign : l.positive <;> simp [Literal.value, sign, ← gateOf_holds gates isGate]

def clause (literals : List Literal) : Threshold := ⟨ones literals.eraseDups, 1⟩

theorem clause_iff {literals : List Literal} :
    (clause literals).Holds a ↔ ∃ l ∈ literals, l.value a := by
  simp [clause, Threshold.Holds]

/-- The literals that weigh something. -/
def weighty (terms : Terms) : List Literal := (terms.filter (0 < ·.1)).map (·.2)

theorem any_weighty {terms : Terms} : (∃ l ∈ weighty terms, l.value a) ↔ 1 ≤ weigh a terms := by
  rw [← List.any_eq_true, weighty, List.any_map, List.any_filter]
  induction terms <;> simp only [List.any, weigh_cons, weigh_nil] <;> grind

theorem all_weighty {terms : Terms} :
    (∀ l ∈ weighty terms, l.value a) ↔ totalWeight terms ≤ weigh a terms := by
  rw [← List.all_eq_true, weighty, List.all_map, List.all_filter]
  induction terms with
  | nil => simp [totalWeight]
  | cons t terms ih =>
    have := weigh_le a terms
    simp only [List.all_cons, weigh_cons, totalWeight, List.map_cons, List.sum_cons] at *
    grind

/-- The inputs of a literal that means "any of these", and otherwise the literal. -/
def anyOf (M : Model) (l : Literal) : List Literal :=
  match meaning M l with
  | some ⟨inputs, 1⟩ => weighty inputs
  | _ => [l]

/-- The inputs of a literal that means "all of these", and otherwise the literal. -/
def allOf (M : Model) (l : Literal) : List Literal :=
  match meaning M l with
  | some t => if t.least = totalWeight t.terms then weighty t.terms else [l]
  | none => [l]

theorem anyOf_iff (gates : M.GatesHold a) : (∃ input ∈ anyOf M l, input.value a) ↔ l.value a := by
  unfold anyOf
  split
  next found => exact any_weighty.trans (meaning_iff gates found)
  · simp

theorem allOf_iff (gates : M.GatesHold a) : (∀ input ∈ allOf M l, input.value a) ↔ l.value a := by
  unfold allOf
  split
  next t found =>
    split
    next all => rw [← meaning_iff gates found, Threshold.Holds, all, all_weighty]
    simp
  · simp

def unfoldOnce (M : Model) (row : Threshold) : List Threshold :=
  if row.least ≠ 1 then [row] else
  let wider := (weighty row.terms).flatMap (anyOf M)
  match weighty row.terms with
  | [l] => [(meaning M l).getD row]
  | [l, m] =>
    if wider ≠ [l, m] then [clause wider]
    else (allOf M l).flatMap fun p => (allOf M m).map fun q => clause [p, q]
  | _ => [clause wider]

theorem unfoldOnce_iff (gates : M.GatesHold a) :
    (∀ new ∈ unfoldOnce M row, new.Holds a) ↔ row.Holds a := by
  unfold unfoldOnce
  split
  · simp
  have any : row.Holds a ↔ ∃ l ∈ weighty row.terms, l.value a := by
    rw [any_weighty, Threshold.Holds, show row.least = 1 by omega]
  have wider : (clause ((weighty row.terms).flatMap (anyOf M))).Holds a ↔ row.Holds a := by
    rw [any, clause_iff, ← List.any_eq_true, List.any_flatMap]
    simp only [List.any_eq_true, anyOf_iff gates]
  dsimp only
  split
  next l only =>
    cases found : meaning M l
    · simp
    · simp [meaning_iff gates found, any, only]
  next l m pair =>
    split
    · simpa using wider
    simp only [List.forall_mem_flatMap, List.forall_mem_map, clause_iff, any, pair, List.mem_cons,
      List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left]
    rw [← allOf_iff (l := l) gates, ← allOf_iff (l := m) gates]
    refine ⟨fun h => Classical.or_iff_not_imp_right.2 fun notAll p hp => ?_,
      fun h p hp q hq => h.imp (· p hp) (· q hq)⟩
    exact Classical.byContradiction fun no => notAll fun q hq => (h p hp q hq).resolve_left no
  · simpa using wider

def unfoldRow (M : Model) : (depth : Nat) → Threshold → List Threshold
  | 0, row => [row]
  | depth + 1, row =>
    let new := unfoldOnce M row
    if new = [row] then new else new.flatMap (unfoldRow M depth)

theorem unfoldRow_iff {depth : Nat} (gates : M.GatesHold a) :
    (∀ new ∈ unfoldRow M depth row, new.Holds a) ↔ row.Holds a := by
  induction depth generalizing row with
  | zero => simp [unfoldRow]
  | succ depth ih =>
    simp only [unfoldRow]
    split
    · exact unfoldOnce_iff gates
    · simpa only [List.forall_mem_flatMap, ih] using unfoldOnce_iff gates

def unfolded (M : Model) : List Threshold := M.rows.flatMap (unfoldRow M (2 * M.gates.size))

theorem unfolded_iff (gates : M.GatesHold a) :
    (∀ row ∈ unfolded M, row.Holds a) ↔ ∀ row ∈ M.rows, row.Holds a := by
  simp only [unfolded, List.forall_mem_flatMap, unfoldRow_iff gates]

/-- Where the gates and connections hold, these rows say just what the model's do. -/
def Equivalent (M : Model) (rows : List Threshold) : Prop :=
  ∀ a, M.GatesHold a → (∀ c ∈ M.connections, c.Holds a) →
    ((∀ row ∈ rows, row.Holds a) ↔ ∀ row ∈ M.rows, row.Holds a)

end Boardproof.Ending
