import Boardproof.Endings.Tally
/-!
# Two ways to add tallies

A sweep keeps either the whole tally of each state, or only its greatest value. Both ways obey the
same laws, so the table is written and proved once.
-/

namespace Boardproof.Sweep

open Ending

/-- How a sweep adds tallies, and the laws that what they stand for, in `S`, obeys. -/
structure Algebra (S : Type) where
  merge : Tally → Tally → Tally
  meaning : Tally → S
  empty : S
  add : S → S → S
  /-- Add so much to each value. -/
  raise : Nat → S → S
  add_comm : ∀ d e, add d e = add e d
  add_assoc : ∀ d e f, add (add d e) f = add d (add e f)
  empty_add : ∀ e, add empty e = e
  raise_add : ∀ k d e, raise k (add d e) = add (raise k d) (raise k e)
  raise_raise : ∀ j k e, raise k (raise j e) = raise (j + k) e
  raise_zero : ∀ e, raise 0 e = e
  meaning_nil : meaning [] = empty
  meaning_merge : ∀ s t, meaning (merge s t) = add (meaning s) (meaning t)
  meaning_shift : ∀ k t, meaning (t.shift k) = raise k (meaning t)

namespace Algebra

variable {S α : Type} (A : Algebra S)

instance : Std.Commutative A.add := ⟨A.add_comm⟩
instance : Std.Associative A.add := ⟨A.add_assoc⟩

theorem add_empty (e : S) : A.add e A.empty = e := A.add_comm .. ▸ A.empty_add e

def sum (list : List α) (f : α → S) : S := list.foldr (fun x => A.add (f x)) A.empty

@[simp] theorem sum_nil {f : α → S} : A.sum [] f = A.empty := rfl

@[simp] theorem sum_cons {x : α} {l : List α} {f : α → S} :
    A.sum (x :: l) f = A.add (f x) (A.sum l f) := rfl

theorem sum_append {l m : List α} {f : α → S} :
    A.sum (l ++ m) f = A.add (A.sum l f) (A.sum m f) := by
  induction l <;> simp [A.empty_add, A.add_assoc, *]

theorem sum_map {β : Type} {l : List β} {g : β → α} {f : α → S} :
    A.sum (l.map g) f = A.sum l fun x => f (g x) := by
  induction l <;> simp [*]

theorem sum_congr {l : List α} {f g : α → S} (h : ∀ x ∈ l, f x = g x) : A.sum l f = A.sum l g := by
  induction l <;> simp_all

theorem sum_add {l : List α} {f g : α → S} :
    (A.sum l fun x => A.add (f x) (g x)) = A.add (A.sum l f) (A.sum l g) := by
  induction l with
  | nil => simp [A.empty_add]
  | cons x l ih => simp only [sum_cons, ih]; ac_rfl

/-- What the tally of these things by their values stands for. -/
def total (list : List α) (value : α → Nat) : S :=
  A.sum list fun x => A.raise (value x) (A.meaning [(0, 1)])

/-! ## The number of solutions for each value -/

def whole : Algebra (Nat → Nat) where
  merge := Tally.merge
  meaning := Tally.ways
  empty _ := 0
  add d e v := d v + e v
  raise k e v := if k ≤ v then e (v - k) else 0
  add_comm _ _ := funext fun _ => Nat.add_comm ..
  add_assoc _ _ _ := funext fun _ => Nat.add_assoc ..
  empty_add _ := funext fun _ => Nat.zero_add _
  raise_add _ _ _ := funext fun _ => by grind
  raise_raise _ _ _ := funext fun _ => by grind
  raise_zero _ := by simp
  meaning_nil := rfl
  meaning_merge _ _ := funext fun _ => Tally.ways_merge
  meaning_shift _ _ := funext fun _ => Tally.ways_shift

theorem whole_exact {t : Tally} {list : List α} {value : α → Nat}
    (h : whole.meaning t = whole.total list value) : t.Exact false list value := by
  intro v _
  refine (congrFun h v).trans ?_
  clear h
  induction list with
  | nil => rfl
  | cons x list ih =>
    rw [List.countP_cons, ← ih, Nat.add_comm]
    refine congrArg (· + _) ?_
    simp only [whole, Tally.ways_cons, Tally.ways_nil]
    grind

/-! ## The greatest value, and how many solutions have it -/

def better : Option (Nat × Nat) → Option (Nat × Nat) → Option (Nat × Nat)
  | some (u, m), some (v, n) => some (max u v, (if v ≤ u then m else 0) + if u ≤ v then n else 0)
  | none, e => e
  | d, none => d

/-- Only the first entry of each tally counts. -/
def keepBetter (s t : Tally) : Tally :=
  match s, t with
  | (u, m) :: _, (v, n) :: _ => if v < u then s else if u < v then t else [(u, m + n)]
  | [], _ => t
  | _, [] => s

def greatest : Algebra (Option (Nat × Nat)) where
  merge := keepBetter
  meaning := List.head?
  empty := none
  add := better
  raise k := .map fun (v, n) => (v + k, n)
  add_comm d e := by cases d <;> cases e <;> simp [better, Nat.max_comm, Nat.add_comm]
  add_assoc d e f := by
    cases d <;> cases e <;> cases f <;> simp [better]
    grind
  empty_add _ := by simp [better]
  raise_add k d e := by cases d <;> cases e <;> simp [better]
  raise_raise j k e := by cases e <;> simp [Nat.add_assoc]
  raise_zero e := by cases e <;> simp
  meaning_nil := rfl
  meaning_merge s t := by cases s <;> cases t <;> simp only [keepBetter, better, List.head?] <;> grind
  meaning_shift k t := by simp [Tally.shift_eq]

theorem greatest_total (list : List α) (value : α → Nat) :
    match greatest.total list value with
    | none => list = []
    | some (top, ways) =>
      (∀ x ∈ list, value x ≤ top) ∧ 0 < ways ∧ list.countP (value · == top) = ways := by
  induction list with
  | nil => rfl
  | cons x list ih =>
    rw [show greatest.total (x :: list) value =
      better (some (0 + value x, 1)) (greatest.total list value) from rfl]
    split at ih
    next found => rw [found]; simp [better, ih]
    next top ways found =>
      obtain ⟨below, positive, count⟩ := ih
      simp only [found, better, Nat.zero_add, List.forall_mem_cons, List.countP_cons]
      refine ⟨⟨by omega, fun y mem => by have := below y mem; omega⟩,
        by split <;> split <;> omega, ?_⟩
      by_cases new : value x ≤ top
      · rw [Nat.max_eq_right new, count]
        grind
      · rw [List.countP_eq_zero.2 fun y mem => by have := below y mem; simp; omega]
        grind

theorem greatest_exact {t : Tally} {list : List α} {value : α → Nat}
    (h : greatest.meaning t = greatest.total list value) : Tally.Exact true (t.take 1) list value := by
  have total := greatest_total list value
  rw [← h] at total
  intro v high
  match t with
  | [] => rw [show list = [] from total]; rfl
  | (top, ways) :: _ =>
    obtain ⟨below, -, count⟩ := total
    have : top ≤ v := high rfl (top, ways) (by simp)
    by_cases same : top = v
    · simp [← same, count]
    · rw [List.countP_eq_zero.2 fun y mem => by have := below y mem; simp; omega]
      simp [same]

end Algebra
end Boardproof.Sweep
