import Boardproof.Endings.Gates
/-! # Tallies: how many solutions have each value of a measure -/

namespace Boardproof.Ending

/-- Values, each with a number of ways. They are kept in order, but nothing rests on that. -/
abbrev Tally := List (Nat × Nat)

namespace Tally

variable {α : Type} {s t : Tally} {v k : Nat}

def ways (t : Tally) (v : Nat) : Nat := (t.map fun entry => if entry.1 = v then entry.2 else 0).sum

@[simp] theorem ways_nil : ways [] v = 0 := rfl

@[simp] theorem ways_cons {entry : Nat × Nat} :
    ways (entry :: t) v = (if entry.1 = v then entry.2 else 0) + t.ways v := rfl

theorem ways_eq_zero (absent : ∀ entry ∈ t, entry.1 ≠ v) : t.ways v = 0 := by
  induction t <;> simp_all

def merge : Tally → Tally → Tally
  | (u, m) :: s, (v, n) :: t =>
    if u < v then (u, m) :: merge s ((v, n) :: t)
    else if v < u then (v, n) :: merge ((u, m) :: s) t
    else (u, m + n) :: merge s t
  | [], t => t
  | s, [] => s

theorem ways_merge : (merge s t).ways v = s.ways v + t.ways v := by
  fun_induction merge s t <;> simp only [ways_cons, ways_nil] at * <;> grind

/-- Add `k` to each value. -/
@[inline] def shift (k : Nat) (t : Tally) : Tally :=
  if k = 0 then t else t.map fun (v, n) => (v + k, n)

theorem shift_eq : t.shift k = t.map fun (v, n) => (v + k, n) := by
  unfold shift
  split <;> simp [*]

theorem ways_shift : (t.shift k).ways v = if k ≤ v then t.ways (v - k) else 0 := by
  rw [shift_eq]
  induction t <;> simp only [List.map, ways_cons, ways_nil] <;> grind

/-- The tally says how many of the things have each value. With `onlyBest`, it does so from its own
greatest value up. -/
def Exact (onlyBest : Bool) (t : Tally) (things : List α) (value : α → Nat) : Prop :=
  ∀ v, (onlyBest → ∀ entry ∈ t, entry.1 ≤ v) → t.ways v = things.countP (value · == v)

theorem Exact.map {β : Type} {onlyBest : Bool} {things : List α} {value : α → Nat} {f : α → β}
    {other : β → Nat} (h : t.Exact onlyBest things value)
    (same : ∀ x ∈ things, other (f x) = value x) : t.Exact onlyBest (things.map f) other :=
  fun v high => by
    rw [h v high, List.countP_map]
    exact List.countP_congr fun x mem => by simp [same x mem]

theorem Exact.weaken {onlyBest : Bool} {things : List α} {value : α → Nat}
    (h : t.Exact false things value) : t.Exact onlyBest things value :=
  fun v _ => h v nofun

/-- It is the tally of the model's solutions by the measure. -/
def Counts (onlyBest : Bool) (t : Tally) (M : Model) (measure : Terms) : Prop :=
  ∃ all : List Assignment, all.Nodup ∧ (∀ x, x ∈ all ↔ M.Solution x) ∧
    t.Exact onlyBest all (valueOf M measure)

end Tally
end Boardproof.Ending
