import Boardproof.Spec.Counting
/-!
# Outcomes: the least cost, and the number of ways to have it

These form a semiring, so a transfer matrix over them gives optima and counts at once. A *layer* is
that matrix for one bit, and a vector has an outcome for each state.
-/
namespace Boardproof.Strip

inductive Outcome
  | none
  | best (cost : Int) (ways : Nat)
  deriving Inhabited

namespace Outcome

def cost : Outcome → Option Int
  | none => .none
  | best cost _ => some cost

def ways : Outcome → Nat
  | none => 0
  | best _ ways => ways

def add (a b : Outcome) : Outcome :=
  match a, b with
  | best c m, best d n => if c < d then a else if d < c then b else best c (m + n)
  | none, _ => b
  | _, none => a

@[inline] def shift (extra : Int) : Outcome → Outcome
  | none => none
  | best cost ways => best (cost + extra) ways

variable {α β : Type} {tight : Bool} {P Q : α → Prop} {f : α → Int} {a b : Outcome}

/-- The outcome of the things that have the property. Unless it is `tight`, there may be no ways to
have its cost. A plain count uses that, to have the same cost, 0, at every length. -/
def Describes (tight : Bool) (P : α → Prop) (f : α → Int) : Outcome → Prop
  | none => ∀ x, ¬P x
  | best cost ways => (∀ x, P x → cost ≤ f x) ∧ HasCount (fun x => P x ∧ f x = cost) ways ∧
    ∃ x, (tight → P x) ∧ f x = cost

theorem Describes.congr (h : a.Describes tight P f) (same : ∀ x, P x ↔ Q x) :
    a.Describes tight Q f := (funext fun x => propext (same x) : P = Q) ▸ h

private theorem Describes.cheaper {c : Int} {m : Nat} (h : (best c m).Describes tight P f)
    (dearer : ∀ x, Q x → c < f x) : (best c m).Describes tight (fun x => P x ∨ Q x) f := by
  obtain ⟨least, ⟨all, distinct, members, length⟩, x, attained⟩ := h
  exact ⟨by grind, ⟨all, distinct, by grind, length⟩, x, by grind⟩

theorem Describes.add (left : a.Describes tight P f) (right : b.Describes tight Q f)
    (apart : ∀ x, P x → ¬Q x) : (a.add b).Describes tight (fun x => P x ∨ Q x) f := by
  match a, b with
  | none, b => cases b <;> exact right.congr fun x => by simp [left x]
  | best .., none => exact left.congr fun x => by simp [right x]
  | best c m, best d n =>
    simp only [Outcome.add]
    split
    · exact left.cheaper fun x h => Int.lt_of_lt_of_le ‹_› (right.1 x h)
    split
    · exact (right.cheaper fun x h => Int.lt_of_lt_of_le ‹_› (left.1 x h)).congr fun _ => or_comm
    obtain rfl : c = d := by omega
    obtain ⟨least, ⟨these, distinct, members, rfl⟩, x, attained⟩ := left
    obtain ⟨least', ⟨those, distinct', members', rfl⟩, -⟩ := right
    exact ⟨by grind, ⟨these ++ those, List.nodup_append.2 ⟨distinct, distinct', by grind⟩,
      by grind, by simp⟩, x, by grind⟩

theorem Describes.image {g : β → Int} (h : a.Describes tight P f) (map : α → β) (extra : Int)
    (injective : ∀ x y, P x → P y → map x = map y → x = y)
    (costs : ∀ x, (tight → P x) → g (map x) = f x + extra) :
    (a.shift extra).Describes tight (fun y => ∃ x, P x ∧ map x = y) g := by
  cases a with
  | none => exact fun _ ⟨x, mem, _⟩ => h x mem
  | best c m =>
    obtain ⟨least, ⟨all, distinct, members, rfl⟩, x, attained⟩ := h
    refine ⟨by grind, ⟨all.map map, ?_, fun y => ?_, by simp⟩, map x, by grind⟩
    · exact List.pairwise_map.2 (distinct.imp_of_mem (by grind))
    · simp only [List.mem_map, members]
      grind

@[simp] theorem shift_zero : a.shift 0 = a := by cases a <;> simp [shift]

end Outcome

abbrev Outcomes := Array Outcome

/-- A number that is no state's stands for failure. -/
@[inline] def Outcomes.at (v : Outcomes) (state : Nat) : Outcome := v.getD state .none

structure Layer where
  /-- For each state, the next one after a false bit and after a true one. -/
  next : Array (Nat × Nat)
  /-- What a true bit costs. -/
  cost : Int

/-- From the outcomes of what follows a bit to those that include it. -/
def Layer.pass (layer : Layer) (v : Outcomes) : Outcomes :=
  layer.next.map fun (ifFalse, ifTrue) => (v.at ifFalse).add ((v.at ifTrue).shift layer.cost)

theorem Layer.at_pass {layer : Layer} {v : Outcomes} {state : Nat} :
    (layer.pass v).at state = layer.next[state]?.elim .none fun next =>
      (v.at next.1).add ((v.at next.2).shift layer.cost) := by
  rw [Outcomes.at, Array.getD_eq_getD_getElem?, pass, Array.getElem?_map]
  cases layer.next[state]? <;> rfl

def passes (layers : List Layer) (v : Outcomes) : Outcomes := layers.foldr Layer.pass v

theorem repeat_add {α : Type} (f : α → α) (m n : Nat) (x : α) :
    Nat.repeat f (m + n) x = Nat.repeat f n (Nat.repeat f m x) := by
  induction n with
  | zero => rfl
  | succ n ih => exact congrArg f ih

theorem passes_replicate {layers : List Layer} {v : Outcomes} {n : Nat} :
    passes (List.replicate n layers).flatten v = Nat.repeat (passes layers) n v := by
  induction n with
  | zero => rfl
  | succ n ih => rw [Nat.repeat, ← ih]; simp [passes, List.replicate_succ]

end Boardproof.Strip
