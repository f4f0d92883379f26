import Boardproof.Rows
import Std.Data.HashSet
/-! Negations, definitions, and the test `contradictory` on which every derived row rests. -/
namespace Boardproof

variable {a b : Assignment} {n : Nat}

theorem Literal.value_congr {l : Literal} (below : l.var < n) (h : Agree n a b) :
    l.value a = l.value b := by
  simp only [value, h _ below]

theorem Threshold.holds_congr {t : Threshold} (below : ∀ l ∈ t.literals, l.var < n)
    (h : Agree n a b) : t.Holds a ↔ t.Holds b :=
  holds_of_same fun l mem => h _ (below l mem)

abbrev Clause := List Literal

def Clause.Holds (c : Clause) (a : Assignment) : Prop := ∃ l ∈ c, l.value a

def Clause.toRow (c : Clause) : Row := Threshold.toRow ⟨ones c, 1⟩

@[simp] theorem Clause.toRow_holds {c : Clause} : c.toRow.Holds a ↔ c.Holds a := by
  simp [toRow, Threshold.Holds, Holds]

namespace Row
variable {r : Row}

/-- The row reads only the first `n` variables. -/
abbrev Below (r : Row) (n : Nat) : Prop := ∀ t ∈ r.terms, t.2.var < n

theorem holds_congr (below : r.Below n) (h : Agree n a b) : r.Holds a ↔ r.Holds b := by
  rw [Holds, weigh_congr fun t mem => h _ (below t mem), Holds]

def negation (r : Row) : Row := ⟨r.terms.negate, totalWeight r.terms - r.least + 1⟩

theorem negation_holds : r.negation.Holds a ↔ ¬r.Holds a := by
  have := weigh_negate a r.terms
  simp only [Holds, negation]
  omega

/-- The two rows that say: if `v` then the row, and otherwise its negation. -/
def definition (r : Row) (v : Nat) : List Row :=
  [(r, false), (r.negation, true)].map fun (case, sign) =>
    ⟨(case.least.toNat, ⟨v, sign⟩) :: case.terms, case.least⟩

theorem definition_holds {v : Nat} (h : a v = true ↔ r.Holds a) :
    ∀ s ∈ r.definition v, s.Holds a := by
  have := @negation_holds a r
  simp only [definition, List.map, List.forall_mem_cons, Holds, weigh_cons, Literal.value] at *
  by_cases e : a v <;> simp [e] at h ⊢ <;> omega

/-- The sum of multiples of rows. -/
def sum (rows : List (Nat × Row)) : Row :=
  ⟨rows.flatMap fun (times, row) => row.terms.map fun t => (times * t.1, t.2),
    (rows.map fun (entry : Nat × Row) => (entry.1 : Int) * entry.2.least).sum⟩

theorem sum_holds {rows : List (Nat × Row)} (h : ∀ entry ∈ rows, entry.2.Holds a) :
    (sum rows).Holds a := by
  have scale (c : Nat) (ts : List (Nat × Literal)) :
      weigh a (ts.map fun t => (c * t.1, t.2)) = c * weigh a ts := by
    induction ts with
    | nil => rfl
    | cons t ts ih => cases e : t.2.value a <;> simp [e, ih, Nat.mul_add]
  induction rows with
  | nil => simp [sum, Holds]
  | cons entry rows ih =>
    have := ih fun other mem => h other (by simp [mem])
    have := Int.mul_le_mul_of_nonneg_left (h entry (by simp)) (Int.natCast_nonneg entry.1)
    simp [sum, Holds, scale] at *
    omega

end Row

/-- An upper bound on the weight, which is exact if the terms are sorted by variable. `done` is the
bound so far, and `pos` and `neg` are the weights so far on the two literals of `v`. -/
def largest (done v pos neg : Nat) : List (Nat × Literal) → Nat
  | [] => done + max pos neg
  | (w, ⟨u, sign⟩) :: ts =>
    if u = v then largest done v (if sign then pos + w else pos) (if sign then neg else neg + w) ts
    else largest (done + max pos neg) u (if sign then w else 0) (if sign then 0 else w) ts

theorem le_largest {done v pos neg : Nat} {ts : List (Nat × Literal)} :
    done + (if a v then pos else neg) + weigh a ts ≤ largest done v pos neg ts := by
  fun_induction largest done v pos neg ts <;>
    simp only [weigh_cons, weigh_nil, Literal.value] <;> grind

/-- The sum of these multiples of rows cannot hold once the clause's literals are false. -/
def contradictory (rows : List (Nat × Row)) (clause : Clause) : Bool :=
  let sum := Row.sum rows
  let dead := Std.HashSet.ofList clause
  largest 0 0 0 0
    ((sum.terms.filter (!dead.contains ·.2)).mergeSort (·.2.var ≤ ·.2.var)) < sum.least

theorem contradictory_sound {rows : List (Nat × Row)} {clause : Clause}
    (test : contradictory rows clause) (h : ∀ entry ∈ rows, entry.2.Holds a) : clause.Holds a := by
  refine Classical.byContradiction fun fails => ?_
  have drop (ts : List (Nat × Literal)) :
      weigh a (ts.filter (!(Std.HashSet.ofList clause).contains ·.2)) = weigh a ts := by
    simp only [Std.HashSet.contains_ofList]
    induction ts with
    | nil => rfl
    | cons t ts ih =>
      rw [List.filter_cons]
      split <;> simp only [weigh_cons, ih]
      next dead => rw [if_neg fun holds => fails ⟨t.2, by simpa using dead, holds⟩, Nat.zero_add]
  have small := Int.lt_of_le_of_lt (Int.ofNat_le.2 (le_largest (a := a))) (of_decide_eq_true test)
  have large := Row.sum_holds h
  rw [weigh_mergeSort, drop] at small
  unfold Row.Holds at large
  omega

end Boardproof
