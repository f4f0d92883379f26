import Boardproof.Ground.Formula
/-! Ranges and signed sums as formulas: "Variables, rows and gates" in `docs/specification/grounding.md`. -/
namespace Boardproof
open Formula

variable {X : Placement} {sum : Formula.Sum}

/-! ## Plain bounds -/

/-- Bounds on a sum, and the first and last number of each gap between them. -/
structure Bounds where
  sum : Formula.Sum
  least : Nat
  most : Option Int
  gaps : List (Nat × Nat) := []

namespace Bounds

def Hold (b : Bounds) (X : Placement) : Prop :=
  b.least ≤ b.sum.value X ∧ b.most.all ((b.sum.value X : Int) ≤ ·) ∧
    ¬∃ gap ∈ b.gaps, gap.1 ≤ b.sum.value X ∧ b.sum.value X ≤ gap.2

def between (sum : Formula.Sum) (least : Nat) (most : Option Int) : List Formula :=
  (if least = 0 then [] else [sum.atLeast least]) ++
    most.toList.map fun most => .not (sum.atLeast (most + 1).toNat)

def avoiding (b : Bounds) : List Formula :=
  b.gaps.map fun gap => .not (all (between b.sum gap.1 (some gap.2)))

/-- Formulas that are all true just when the bounds hold. -/
def gates (b : Bounds) : List Formula := between b.sum b.least b.most ++ b.avoiding

/-- The same as rows. -/
def rows (b : Bounds) : List Formula :=
  b.sum.atLeast b.least ::
    b.most.toList.map (fun most : Int => b.sum.negate.atLeast (totalWeight b.sum - most).toNat) ++
    b.avoiding.map (clause [·])

theorem all_between {least : Nat} {most : Option Int} : (between sum least most).all (eval X) ↔
    least ≤ sum.value X ∧ most.all ((sum.value X : Int) ≤ ·) := by
  by_cases zero : least = 0 <;> cases most <;> simp [between, zero] <;> omega

variable {b : Bounds}

theorem all_avoiding : b.avoiding.all (eval X) ↔
    ¬∃ gap ∈ b.gaps, gap.1 ≤ b.sum.value X ∧ b.sum.value X ≤ gap.2 := by
  rw [avoiding, List.all_eq_true]
  simp only [List.forall_mem_map, eval_not, eval_all, Bool.not_eq_true', ← Bool.not_eq_true,
    all_between]
  simp

theorem all_gates : b.gates.all (eval X) ↔ b.Hold X := by
  rw [gates, List.all_append, Bool.and_eq_true, all_between, all_avoiding, Hold, and_assoc]

theorem all_rows : b.rows.all (eval X) ↔ b.Hold X := by
  have units : (b.avoiding.map (clause [·])).all (eval X) = b.avoiding.all (eval X) := by
    simp [Function.comp_def]
  have := b.sum.value_negate X
  rw [rows, List.all_append, Bool.and_eq_true, units, all_avoiding, Hold, ← and_assoc]
  refine and_congr_left fun _ => ?_
  cases b.most <;> simp <;> omega

/-- The first and last of each run of consecutive numbers. -/
def runs : List Nat → List (Nat × Nat)
  | [] => []
  | n :: rest => match runs rest with
    | (first, last) :: later =>
      if n + 1 = first ∧ n ≤ last then (n, last) :: later else (n, n) :: (first, last) :: later
    | [] => [(n, n)]

theorem mem_runs {l : List Nat} {n : Nat} : (∃ run ∈ runs l, run.1 ≤ n ∧ n ≤ run.2) ↔ n ∈ l := by
  fun_induction runs l with
  | case1 => simp
  | case2 _ _ _ _ _ found _ ih | case3 _ _ _ _ _ found _ ih | case4 _ _ found ih =>
    simp only [found, List.mem_cons, exists_eq_or_imp] at ih ⊢
    grind

/-- Bounds that allow just the values which pass. A gap is a `whole` run, or else one number. -/
def allowing (passes : Nat → Bool) (sum : Formula.Sum) (whole : Bool) : Bounds :=
  let values := List.range (totalWeight sum + 1)
  let least := (values.filter passes).min?.getD (totalWeight sum + 1)
  let most : Nat := (values.filter passes).max?.getD 0
  let wrong := values.filter fun n => least ≤ n && n ≤ most && !passes n
  ⟨sum, least, some most, if whole then runs wrong else wrong.map fun n => (n, n)⟩

theorem allowing_hold {passes : Nat → Bool} {whole : Bool} :
    (allowing passes sum whole).Hold X ↔ passes (sum.value X) := by
  have gaps (wrong : List Nat) (n : Nat) : (∃ gap ∈ if whole then runs wrong else
      wrong.map fun n => (n, n), gap.1 ≤ n ∧ n ≤ gap.2) ↔ n ∈ wrong := by
    split
    · exact mem_runs
    · exact ⟨by grind, fun mem => ⟨_, List.mem_map_of_mem mem, Nat.le_refl _, Nat.le_refl _⟩⟩
  have possible := List.mem_range.2 (Nat.lt_succ_of_le (sum.value_le X))
  have inside (h : passes (sum.value X)) := List.mem_filter.2 ⟨possible, h⟩
  have lower h := List.min?_getD_le_of_mem (k := totalWeight sum + 1) (inside h)
  have upper h := List.le_max?_getD_of_mem (k := 0) (inside h)
  simp only [Hold, allowing, gaps, List.mem_filter, Option.all_some, decide_eq_true_eq,
    Int.ofNat_le, Bool.and_eq_true]
  exact ⟨fun ⟨least, most, h⟩ => by simpa using fun no => h ⟨possible, ⟨least, most⟩, no⟩,
    fun h => ⟨lower h, upper h, by simp [h]⟩⟩

end Bounds

/-! ## Ranges -/

/-- Above this total, weights are replaced by their remainders. -/
def smallSum : Nat := 200

/-- The bounds which say that the sum plus the constant is in range. -/
def SignedRange.bounds (range : SignedRange) (sum : Formula.Sum) (constant : Int)
    (mayReduce : Bool) : Bounds :=
  match range.modulo with
  | none => ⟨sum, range.least.elim 0 (· - constant |>.toNat), range.most.map (· - constant), []⟩
  | some modulo =>
    let passes (n : Nat) := range.contains (n + constant)
    if mayReduce && smallSum < totalWeight sum then
      .allowing passes (sum.map fun t => (t.1 % modulo, t.2)) (whole := true)
    else .allowing passes sum (whole := false)

theorem Formula.Sum.value_mod {modulo : Nat} :
    Sum.value X (sum.map fun t => (t.1 % modulo, t.2)) % modulo = sum.value X % modulo := by
  induction sum with
  | nil => rfl
  | cons t rest ih =>
    simp only [Sum.value, List.map_cons, List.sum_cons] at *
    rw [Nat.add_mod, ih]
    split <;> simp

theorem SignedRange.bounds_hold {range : SignedRange} {constant : Int} {mayReduce : Bool} :
    (range.bounds sum constant mayReduce).Hold X ↔ range.contains (sum.value X + constant) := by
  obtain ⟨least, most, _ | modulo⟩ := range
  · cases least <;> cases most <;> simp [bounds, Bounds.Hold, contains] <;> grind
  simp only [bounds]
  split <;> rw [Bounds.allowing_hold]
  have := congrArg (Nat.cast (R := Int)) (Sum.value_mod (X := X) (sum := sum) (modulo := modulo))
  rw [Int.natCast_emod, Int.natCast_emod] at this
  simp only [contains, Option.getD_some, Int.add_emod_eq_add_emod_right constant this]

namespace Range

def signed (range : Range) : SignedRange :=
  ⟨some range.least, range.most.map Nat.cast, range.modulo⟩

theorem signed_contains {range : Range} {n : Nat} : range.signed.contains n = range.contains n := by
  simp only [signed, SignedRange.contains, contains, ← Int.natCast_emod, Option.all_some,
    Option.all_map, Int.ofNat_le]

/-- Formulas that are all true just when the value of `sum` is in range. -/
def gates (range : Range) (sum : Formula.Sum) (mayReduce := false) : List Formula :=
  (range.signed.bounds sum 0 mayReduce).gates

/-- The same as rows. -/
def rows (range : Range) (sum : Formula.Sum) (mayReduce := false) : List Formula :=
  (range.signed.bounds sum 0 mayReduce).rows

variable {range : Range} {mayReduce : Bool}

@[simp] theorem all_gates :
    (range.gates sum mayReduce).all (eval X) = range.contains (sum.value X) := by
  rw [Bool.eq_iff_iff, gates, Bounds.all_gates, SignedRange.bounds_hold, Int.add_zero,
    signed_contains]

@[simp] theorem all_rows :
    (range.rows sum mayReduce).all (eval X) = range.contains (sum.value X) := by
  rw [Bool.eq_iff_iff, rows, Bounds.all_rows, SignedRange.bounds_hold, Int.add_zero,
    signed_contains]

end Range

/-! ## Signed sums -/

abbrev SignedSum := List (Int × Formula)

def SignedSum.value (X : Placement) (terms : SignedSum) : Int :=
  (terms.map fun t => if t.2.eval X then t.1 else 0).sum

def Formula.Sum.times (sum : Formula.Sum) (times : Int) : SignedSum :=
  sum.map fun t => (times * t.1, t.2)

namespace SignedSum
variable {terms : SignedSum}

@[simp] theorem value_nil : value X [] = 0 := rfl

@[simp] theorem value_cons {t : Int × Formula} :
    value X (t :: terms) = (if t.2.eval X then t.1 else 0) + value X terms := by
  simp [value]

@[simp] theorem value_append {more : SignedSum} :
    value X (terms ++ more) = value X terms + value X more := by
  simp [value]

@[simp] theorem value_times {times : Int} : value X (sum.times times) = times * sum.value X := by
  induction sum with
  | nil => simp [Sum.times, Sum.value]
  | cons t rest ih => cases h : t.2.eval X <;> simp_all [Sum.times, Sum.value, Int.mul_add]

theorem value_perm {other : SignedSum} (h : terms.Perm other) : value X terms = value X other := by
  induction h with
  | nil => rfl
  | cons _ _ ih => rw [value_cons, value_cons, ih]
  | swap => simp only [value_cons, Int.add_left_comm]
  | trans _ _ one other => rw [one, other]

/-- Write each chosen term w·f as w − w·(not f), and set the constants aside. -/
def flip (chosen : Int × Formula → Bool) (terms : SignedSum) : SignedSum × Int :=
  (terms.map fun t => if chosen t then (-t.1, .not t.2) else t,
    ((terms.filter chosen).map (·.1)).sum)

theorem value_flip (X : Placement) (chosen : Int × Formula → Bool) (terms : SignedSum) :
    value X (flip chosen terms).1 + (flip chosen terms).2 = value X terms := by
  unfold flip
  induction terms with
  | nil => rfl
  | cons t rest ih =>
    cases test : chosen t <;> cases h : t.2.eval X <;> simp [test, h] at ih ⊢ <;> omega

def absolute (terms : SignedSum) : Formula.Sum := terms.map fun t => (t.1.natAbs, t.2)

theorem value_absolute (positive : ∀ t ∈ terms, 0 ≤ t.1) :
    (absolute terms).value X = value X terms := by
  induction terms with
  | nil => rfl
  | cons t rest ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 positive
    rw [value_cons, ← ih others]
    simp only [absolute, Sum.value, List.map_cons, List.sum_cons]
    by_cases h : t.2.eval X <;> simp [h, Int.natAbs_of_nonneg first]

end SignedSum

/-- The literal that the kernel's grounding has for a formula. Two formulas may have the same. -/
structure Numbering where
  literal : Formula → Option Literal
  faithful : ∀ X, ∃ a, ∀ f l, literal f = some l → l.value a = f.eval X

namespace Numbering
variable (n : Numbering)

def same (f g : Formula) : Bool := (n.literal f).any (n.literal g = some ·)

theorem eval_same {n : Numbering} {f g : Formula} (h : n.same f g) : f.eval X = g.eval X := by
  obtain ⟨l, one, other⟩ := (Option.any_eq_true ..).1 h
  obtain ⟨a, values⟩ := n.faithful X
  rw [← values f l one, values g l (of_decide_eq_true other)]

/-- Add up the coefficients of neighbours that are the same. -/
def merge : SignedSum → SignedSum
  | [] => []
  | t :: rest => match merge rest with
    | u :: later => if n.same t.2 u.2 then (t.1 + u.1, u.2) :: later else t :: u :: later
    | [] => [t]

theorem value_merge {terms : SignedSum} : (n.merge terms).value X = terms.value X := by
  fun_induction merge n terms <;> simp_all only [SignedSum.value_cons]
  next same ih => rw [eval_same same, ← ih]; split <;> omega

def collect (terms : SignedSum) : SignedSum :=
  let keyed := terms.map fun t => ((n.literal t.2).elim 0 (·.var), t)
  n.merge ((keyed.mergeSort (·.1 ≤ ·.1)).map (·.2))

theorem value_collect {terms : SignedSum} : (n.collect terms).value X = terms.value X := by
  rw [collect, value_merge, SignedSum.value_perm ((List.mergeSort_perm ..).map _), List.map_map]
  exact congrArg _ (List.map_id _)

/-- The bounds which say that a signed sum is in range. Each variable comes in them once. -/
def bounds (range : SignedRange) (terms : SignedSum) (mayReduce : Bool) : Bounds :=
  let plain := terms.flip fun t => (n.literal t.2).any (!·.positive)
  let positive := (n.collect plain.1).flip (·.1 < 0)
  range.bounds positive.1.absolute (positive.2 + plain.2) mayReduce

theorem bounds_hold {range : SignedRange} {terms : SignedSum} {mayReduce : Bool} :
    (n.bounds range terms mayReduce).Hold X ↔ range.contains (terms.value X) := by
  rw [bounds, SignedRange.bounds_hold, SignedSum.value_absolute, ← Int.add_assoc,
    SignedSum.value_flip, value_collect, SignedSum.value_flip]
  exact List.forall_mem_map.2 fun t _ => by split <;> simp_all <;> omega

end Numbering
end Boardproof
