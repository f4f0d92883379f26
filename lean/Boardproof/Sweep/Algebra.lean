import Boardproof.Endings.Tally
/-!
# Two ways to add tallies

A sweep keeps either the whole tally of each state, or only its greatest value. Both ways obey the
same laws, so the table is written and proved once.
-/

namespace Boardproof.Sweep

open Ending

/-- What the entries of a table stand for, and the laws that this obeys. -/
structure Algebra (S : Type) where
  onlyBest : Bool
  /-- So many ways to have a value. -/
  single : (value ways : Nat) → S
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
  raise_single : ∀ k v n, raise k (single v n) = single (v + k) n
  single_add : ∀ v m n, single v (m + n) = add (single v m) (single v n)
  add_better : onlyBest → ∀ u m v n, u < v → add (single u m) (single v n) = single v n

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

theorem sum_eq_empty {l : List α} {f : α → S} (h : ∀ x ∈ l, f x = A.empty) :
    A.sum l f = A.empty := by
  induction l <;> simp_all [A.empty_add]

theorem sum_foldl {β : Type} {l : List α} {f : β → α → β} {g : α → S} {start : β} (total : β → S)
    (adds : ∀ b x, total (f b x) = A.add (g x) (total b)) :
    total (l.foldl f start) = A.add (A.sum l g) (total start) := by
  induction l generalizing start with
  | nil => exact (A.empty_add _).symm
  | cons x l ih => rw [List.foldl_cons, ih, adds, sum_cons]; ac_rfl

theorem sum_modify {l : List α} {i : Nat} {f : α → α} {g : α → S} {more : S} (lt : i < l.length)
    (adds : ∀ x, g (f x) = A.add more (g x)) : A.sum (l.modify i f) g = A.add more (A.sum l g) := by
  induction l generalizing i with
  | nil => cases lt
  | cons x l ih =>
    cases i with
    | zero => simp [adds, A.add_assoc]
    | succ i => simp only [List.modify_succ_cons, sum_cons, ih (Nat.lt_of_succ_lt_succ lt)]; ac_rfl

theorem sum_update {n i : Nat} {f g : Nat → S} {more : S} (lt : i < n)
    (here : g i = A.add more (f i)) (elsewhere : ∀ j < n, j ≠ i → g j = f j) :
    A.sum (List.range n) g = A.add more (A.sum (List.range n) f) := by
  induction n with
  | zero => contradiction
  | succ n ih =>
    simp only [List.range_succ, sum_append, sum_cons, sum_nil]
    by_cases last : i = n
    · rw [A.sum_congr fun j h => have := List.mem_range.1 h; elsewhere j (by omega) (by omega),
        ← last, here]
      ac_rfl
    · rw [ih (by omega) fun j h => elsewhere j (by omega), elsewhere n (by omega) (Ne.symm last)]
      ac_rfl

def meaning (t : Tally) : S := A.sum t fun entry => A.single entry.1 entry.2

/-- Tallies that stand for the same agree, as far as the algebra keeps track. -/
def Faithful : Prop := ∀ s t : Tally, A.meaning s = A.meaning t →
  ∀ v, (A.onlyBest → ∀ entry ∈ s, entry.1 ≤ v) → s.ways v = t.ways v

theorem Faithful.exact {A : Algebra S} (faithful : A.Faithful) {t : Tally} {list : List α}
    {value : α → Nat} (h : A.meaning t = A.sum list fun x => A.single (value x) 1) :
    t.Exact A.onlyBest list value := fun v high => by
  rw [faithful t (list.map (value ·, 1)) (h.trans (by rw [meaning, sum_map])) v high]
  clear h
  induction list <;> simp [List.countP_cons, Nat.add_comm, *]

/-! ## The number of solutions for each value -/

def whole : Algebra (Nat → Nat) where
  onlyBest := false
  single u n v := if u = v then n else 0
  empty _ := 0
  add d e v := d v + e v
  raise k e v := if k ≤ v then e (v - k) else 0
  add_comm _ _ := funext fun _ => Nat.add_comm ..
  add_assoc _ _ _ := funext fun _ => Nat.add_assoc ..
  empty_add _ := funext fun _ => Nat.zero_add _
  raise_add _ _ _ := funext fun _ => by grind
  raise_raise _ _ _ := funext fun _ => by grind
  raise_zero _ := by simp
  raise_single _ _ _ := funext fun _ => by grind
  single_add _ _ _ := funext fun _ => by grind
  add_better := nofun

theorem whole_faithful : whole.Faithful := fun s t same v _ => by
  have (t : Tally) : whole.meaning t v = t.ways v := by
    induction t with
    | nil => rfl
    | cons _ _ ih => exact congrArg (_ + ·) ih
  rw [← this, same, this]

/-! ## The greatest value, and how many solutions have it -/

def better : Option (Nat × Nat) → Option (Nat × Nat) → Option (Nat × Nat)
  | some (u, m), some (v, n) => some (max u v, (if v ≤ u then m else 0) + if u ≤ v then n else 0)
  | none, e => e
  | d, none => d

def greatest : Algebra (Option (Nat × Nat)) where
  onlyBest := true
  single v n := some (v, n)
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
  raise_single _ _ _ := rfl
  single_add _ _ _ := by simp [better]
  add_better _ _ _ _ _ _ := by simp only [better]; grind

theorem greatest_meaning (t : Tally) :
    (∀ best ∈ greatest.meaning t, ∃ entry ∈ t, entry.1 = best.1) ∧
      ∀ v, (∀ best ∈ greatest.meaning t, best.1 ≤ v) →
        t.ways v = Tally.ways (greatest.meaning t).toList v := by
  induction t with
  | nil => exact ⟨nofun, fun _ _ => rfl⟩
  | cons entry t ih =>
    rw [show greatest.meaning (entry :: t) =
      better (some (entry.1, entry.2)) (greatest.meaning t) from rfl]
    generalize greatest.meaning t = rest at ih
    obtain _ | ⟨top, n⟩ := rest <;>
      simp only [better, Option.mem_def, Option.some.injEq, forall_eq', Option.toList,
        Tally.ways_cons, Tally.ways_nil, List.mem_cons, exists_eq_or_imp] at ih ⊢ <;> grind

theorem greatest_faithful : greatest.Faithful := fun s t same v high => by
  have below (best) (mem : best ∈ greatest.meaning s) : best.1 ≤ v :=
    ((greatest_meaning s).1 best mem).elim fun entry h => h.2 ▸ high rfl entry h.1
  rw [(greatest_meaning s).2 v below, (greatest_meaning t).2 v (same ▸ below), same]

end Algebra
end Boardproof.Sweep
