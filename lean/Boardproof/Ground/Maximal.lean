import Boardproof.Ground.Formula
import Boardproof.Ground.Variables
/-!
The rule `maximal` as formulas, made from the rows of the other rules. A site that is empty must
have a *reason*: some row in which it counts against the sum has too little to spare.
-/
namespace Boardproof
open Formula

def Placement.add (X : Placement) (piece : Piece) : Placement := fun q => q == piece || X q

def Terms.weightOf (terms : Terms) (l : Literal) : Nat := totalWeight (terms.filter (·.2 = l))

theorem weigh_raise {a : Assignment} {v : Nat} (low : a v = false) (terms : Terms) :
    weigh (fun u => u == v || a u) terms + terms.weightOf ⟨v, false⟩ =
      weigh a terms + terms.weightOf ⟨v, true⟩ := by
  unfold Terms.weightOf totalWeight
  induction terms with
  | nil => rfl
  | cons t rest ih =>
    obtain ⟨w, u, positive⟩ := t
    by_cases same : u = v <;> cases positive <;> simp [Literal.value, same, low] at ih ⊢ <;> omega

/-- Formulas of which one is true just when the sum is less than `needed`. -/
def Formula.Sum.shortOf (sum : Formula.Sum) (needed : Nat) : List Formula :=
  if needed = totalWeight sum then (sum.filter (0 < ·.1)).map (.not ·.2)
  else [.not (sum.atLeast needed)]

theorem Formula.Sum.any_shortOf {X : Placement} {sum : Formula.Sum} {needed : Nat} :
    (sum.shortOf needed).any (eval X) ↔ sum.value X < needed := by
  unfold shortOf
  split
  case isFalse => simp
  next all =>
    subst all
    induction sum with
    | nil => simp [totalWeight]
    | cons t rest ih =>
      have := value_le X rest
      simp only [List.any_map, List.any_filter, List.any_cons, Function.comp, eval_not, value,
        totalWeight, List.map_cons, List.sum_cons] at *
      grind

namespace Problem
variable (p : Problem)

def Maximal (X : Placement) : Prop := ∀ q ∈ p.everywhere p.maximal, X q ∨ ¬p.Lawful (X.add q)

def formulaOf (l : Literal) : Formula :=
  if l.positive then piece (p.pieceOf l.var) else .not (piece (p.pieceOf l.var))

def reasons (v : Nat) (row : Threshold) : List Formula :=
  let (gain, loss) := (row.terms.weightOf ⟨v, true⟩, row.terms.weightOf ⟨v, false⟩)
  if loss ≤ gain then []
  else Sum.shortOf (row.terms.map fun t => (t.1, p.formulaOf t.2)) (row.least + loss - gain)

def maximalRows (rows : List Threshold) : List Formula :=
  (p.everywhere p.maximal).map fun q =>
    clause (piece q :: rows.flatMap (p.reasons (p.variableOf q)))

variable {p} {X : Placement} {q : Piece}

theorem solution_iff_maximal : p.Solution X ↔ p.Lawful X ∧ p.Maximal X :=
  ⟨fun h => ⟨h.toLawful, h.maximal⟩, fun h => ⟨h.1, h.2⟩⟩

theorem fits_add (fits : p.Fits X) : p.Fits (X.add q) ↔ p.Has q := by
  refine ⟨fun h => h q (by simp [Placement.add]), fun has other there => ?_⟩
  obtain same | there := Bool.or_eq_true_iff.1 there
  · exact eq_of_beq same ▸ has
  · exact fits _ there

theorem assignmentOf_add (has : p.Has q) :
    p.assignmentOf (X.add q) = fun v => v == p.variableOf q || p.assignmentOf X v := by
  funext v
  by_cases inside : v < p.variableCount
  · obtain ⟨other, known, rfl⟩ := exists_piece inside
    have := pieceOf_variableOf has
    have := pieceOf_variableOf known
    simp only [assignmentOf_variableOf known, Placement.add]
    grind
  · have := variableOf_lt has
    simp only [assignmentOf]
    grind

theorem any_reasons {row : Threshold} (has : p.Has q) (empty : X q = false)
    (plain : ∀ l ∈ row.literals, l.var < p.variableCount) (holds : row.Holds (p.assignmentOf X)) :
    (p.reasons (p.variableOf q) row).any (eval X) ↔ ¬row.Holds (p.assignmentOf (X.add q)) := by
  have value : Sum.value X (row.terms.map fun t => (t.1, p.formulaOf t.2)) =
      weigh (p.assignmentOf X) row.terms := by
    rw [Sum.value, List.map_map]
    refine congrArg List.sum (List.map_congr_left fun t mem => ?_)
    have := plain _ (List.mem_map_of_mem mem)
    cases sign : t.2.positive <;> simp [formulaOf, Literal.value, assignmentOf, sign, this]
  have := weigh_raise ((assignmentOf_variableOf has).trans empty) row.terms
  simp only [reasons, Threshold.Holds, assignmentOf_add has] at *
  split
  · simp only [List.any_nil, Bool.false_eq_true, false_iff]; omega
  · rw [Sum.any_shortOf]; omega

theorem all_maximalRows {rows : List Threshold} (known : ∀ k ∈ p.maximal, k < p.kindCount)
    (plain : ∀ t ∈ rows, ∀ l ∈ t.literals, l.var < p.variableCount)
    (lawful : ∀ Y, p.Fits Y → (p.Lawful Y ↔ ∀ t ∈ rows, t.Holds (p.assignmentOf Y)))
    (h : p.Lawful X) : (p.maximalRows rows).all (eval X) ↔ p.Maximal X := by
  rw [maximalRows, List.all_eq_true, List.forall_mem_map]
  refine forall_congr' fun q => forall_congr' fun mem => ?_
  have has : p.Has q := (Stock.mem_everywhere.1 mem).imp_left (known _)
  rw [eval_clause, List.any_cons, eval_piece]
  cases there : X q
  case true => simp
  rw [lawful _ ((fits_add h.fits).2 has), Bool.false_or, List.any_flatMap, List.any_eq_true]
  simp only [Bool.false_eq_true, false_or, Classical.not_forall, exists_prop]
  exact exists_congr fun t => and_congr_right fun mem =>
    any_reasons has there (plain t mem) ((lawful X h.fits).1 h t mem)

end Problem
end Boardproof
