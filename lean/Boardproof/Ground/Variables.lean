import Boardproof.Rows
import Boardproof.Spec.Problem
/-! The placement variables: one for each site of each kind, kind by kind. -/
namespace Boardproof.Problem

variable (p : Problem)

def Has (q : Piece) : Prop := q.kind < p.kindCount ∧ q.square < p.siteCount q.kind

instance {q : Piece} : Decidable (p.Has q) := instDecidableAnd

def firstVariable : Kind → Nat
  | 0 => 0
  | kind + 1 => firstVariable kind + p.siteCount kind

def variableCount : Nat := p.firstVariable p.kindCount

def variableOf (q : Piece) : Nat := p.firstVariable q.kind + q.square

/-- The piece of a variable, which is among the `variables` of the first `kinds`. -/
def pieceBelow (v : Nat) : (kinds variables : Nat) → Piece
  | 0, _ => ⟨0, v⟩
  | kind + 1, variables =>
    let first := variables - p.siteCount kind
    if first ≤ v then ⟨kind, v - first⟩ else pieceBelow v kind first

def pieceOf (v : Nat) : Piece := p.pieceBelow v p.kindCount p.variableCount

def placementOf (a : Assignment) : Placement := fun q => p.Has q && a (p.variableOf q)

def assignmentOf (X : Placement) : Assignment := fun v => v < p.variableCount && X (p.pieceOf v)

variable {p} {q : Piece} {a b : Assignment} {X : Placement} {v : Nat}

theorem variableOf_below {kinds : Nat} (early : q.kind < kinds)
    (site : q.square < p.siteCount q.kind) :
    p.variableOf q < p.firstVariable kinds ∧
      p.pieceBelow (p.variableOf q) kinds (p.firstVariable kinds) = q := by
  induction kinds with
  | zero => cases early
  | succ kind ih =>
    rw [pieceBelow, firstVariable, Nat.add_sub_cancel]
    obtain before | rfl := Nat.lt_or_eq_of_le (Nat.le_of_lt_succ early)
    · have ⟨lt, back⟩ := ih before
      exact ⟨Nat.lt_add_right _ lt, (if_neg (Nat.not_le.2 lt)).trans back⟩
    · simpa [variableOf] using site

theorem variableOf_lt (h : p.Has q) : p.variableOf q < p.variableCount :=
  (variableOf_below h.1 h.2).1

theorem pieceOf_variableOf (h : p.Has q) : p.pieceOf (p.variableOf q) = q :=
  (variableOf_below h.1 h.2).2

theorem exists_piece (h : v < p.variableCount) : ∃ q, p.Has q ∧ p.variableOf q = v := by
  unfold variableCount Has at *
  generalize p.kindCount = kinds at *
  induction kinds with
  | zero => cases h
  | succ kind ih =>
    by_cases before : v < p.firstVariable kind
    · exact (ih before).imp fun _ h => ⟨⟨Nat.lt_succ_of_lt h.1.1, h.1.2⟩, h.2⟩
    · have after := Nat.le_of_not_lt before
      exact ⟨⟨kind, v - p.firstVariable kind⟩,
        ⟨Nat.lt_succ_self _, Nat.sub_lt_left_of_lt_add after h⟩, Nat.add_sub_cancel' after⟩

theorem assignmentOf_variableOf (h : p.Has q) : p.assignmentOf X (p.variableOf q) = X q := by
  simp [assignmentOf, variableOf_lt h, pieceOf_variableOf h]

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
  · simp [placementOf, h, assignmentOf_variableOf h]
  · simpa [placementOf, h] using mt (fits q) h

theorem assignmentOf_placementOf : Agree p.variableCount (p.assignmentOf (p.placementOf a)) a := by
  intro v h
  obtain ⟨q, has, rfl⟩ := exists_piece h
  simp [assignmentOf_variableOf has, placementOf, has]

end Boardproof.Problem
