import Boardproof.Endings.Gates
/-! # Tallies: how many solutions have each value of a measure -/

namespace Boardproof.Ending

/-- Values, each with a number of ways. -/
abbrev Tally := List (Nat × Nat)

namespace Tally

variable {α : Type} {t : Tally} {v : Nat}

def ways (t : Tally) (v : Nat) : Nat := (t.map fun entry => if entry.1 = v then entry.2 else 0).sum

@[simp] theorem ways_nil : ways [] v = 0 := rfl

@[simp] theorem ways_cons {entry : Nat × Nat} :
    ways (entry :: t) v = (if entry.1 = v then entry.2 else 0) + t.ways v := rfl

theorem ways_eq_zero (absent : ∀ entry ∈ t, entry.1 ≠ v) : t.ways v = 0 := by
  induction t <;> simp_all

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

theorem Exact.unreached {onlyBest : Bool} {things : List α} {value : α → Nat} {x : α}
    (h : t.Exact onlyBest things value) (above : ∀ entry ∈ t, entry.1 < value x) : x ∉ things := by
  have none := (h _ fun _ entry mem => Nat.le_of_lt (above entry mem)).symm.trans
    (ways_eq_zero fun entry mem => Nat.ne_of_lt (above entry mem))
  exact fun mem => List.countP_eq_zero.1 none x mem (beq_self_eq_true _)

theorem Exact.weaken {onlyBest : Bool} {things : List α} {value : α → Nat}
    (h : t.Exact false things value) : t.Exact onlyBest things value :=
  fun v _ => h v nofun

/-- It is the tally of the model's solutions by the measure. -/
def Counts (onlyBest : Bool) (t : Tally) (M : Model) (measure : Terms) : Prop :=
  ∃ all : List Assignment, all.Nodup ∧ (∀ x, x ∈ all ↔ M.Solution x) ∧
    t.Exact onlyBest all (valueOf M measure)

end Tally
end Boardproof.Ending
