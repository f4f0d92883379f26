import Boardproof.Endings.Assignments
import Boardproof.Proof.Arithmetic
import Boardproof.Search.Bits
import Boardproof.Spec.Counting
/-!
# What is left of some clauses, and how its count splits

A *part* is some variables and some clauses. Its solutions are the sum over the two values of any
one variable, and the product over two parts that share no variable.
-/

namespace Boardproof

open Ending Search

section
variable {α β : Type} {P Q R : α → Prop} {m n : Nat}

theorem HasCount.bijection {Q : β → Prop} (h : HasCount P n) (there : α → β) (back : β → α)
    (forth : ∀ x, P x → Q (there x) ∧ back (there x) = x)
    (onto : ∀ y, Q y → P (back y) ∧ there (back y) = y) : HasCount Q n := by
  obtain ⟨all, nodup, mem, rfl⟩ := h
  refine ⟨all.map there, List.pairwise_map.2 (nodup.imp_of_mem fun {x y} hx hy differ same => ?_),
    fun y => ⟨List.forall_mem_map.2 (fun x h => (forth x ((mem x).1 h)).1) y,
      fun h => List.mem_map.2 ⟨_, (mem _).2 (onto y h).1, (onto y h).2⟩⟩, List.length_map _⟩
  exact differ (by rw [← (forth x ((mem x).1 hx)).2, same, (forth y ((mem y).1 hy)).2])

theorem HasCount.add (one : HasCount P m) (other : HasCount Q n)
    (split : ∀ x, (R x ↔ P x ∨ Q x) ∧ ¬(P x ∧ Q x)) : HasCount R (m + n) := by
  obtain ⟨⟨a, nodupA, memA, rfl⟩, b, nodupB, memB, rfl⟩ := And.intro one other
  exact ⟨a ++ b, List.nodup_append.2 ⟨nodupA, nodupB, by grind⟩, by grind, List.length_append⟩

theorem HasCount.pairs {Q : β → Prop} (one : HasCount P m) (other : HasCount Q n) :
    HasCount (fun pair : α × β => P pair.1 ∧ Q pair.2) (m * n) := by
  obtain ⟨⟨a, nodupA, memA, rfl⟩, b, nodupB, memB, rfl⟩ := And.intro one other
  refine ⟨a.flatMap fun x => b.map (x, ·), List.pairwise_flatMap.2 ⟨fun _ _ => ?_, ?_⟩,
    fun ⟨x, y⟩ => by simp [memA, memB], by simp [List.map_const']⟩
  · exact List.pairwise_map.2 (nodupB.imp (by simp))
  · exact nodupA.imp (by grind)

end

namespace Components

structure Part where
  variables : Bits
  clauses : Bits
  deriving DecidableEq, Hashable

variable {all : Array Clause} {p q : Part} {m n v : Nat}

/-- `x` is false beyond the part's variables, and they satisfy its clauses. -/
def Part.Solution (p : Part) (all : Array Clause) (x : Assignment) : Prop :=
  (∀ v, x v → p.variables.has v) ∧
    ∀ id, p.clauses.has id → ∃ l ∈ all.getD id [], p.variables.has l.var ∧ l.value x

/-- What is left when `v` has a value, which satisfies these clauses. -/
def Part.given (p : Part) (v : Nat) (satisfied : Bits) : Part :=
  ⟨p.variables.erase v, p.clauses.diff satisfied⟩

def Part.without (p q : Part) : Part := ⟨p.variables.diff q.variables, p.clauses.diff q.clauses⟩

theorem count_given {value : Bool} {satisfied : Bits} (live : p.variables.has v)
    (lists : ∀ id, satisfied.has id ↔ ⟨v, value⟩ ∈ all.getD id [])
    (h : HasCount ((p.given v satisfied).Solution all) n) :
    HasCount (fun x => p.Solution all x ∧ x v = value) n := by
  have other {b x} {l : Literal} (h : l.var ≠ v) : l.value (assign v b x) = l.value x := by
    simp [Literal.value, assign, h]
  refine h.bijection (assign v value) (assign v false) (fun x ⟨inside, met⟩ => ?_)
    fun x ⟨⟨inside, met⟩, same⟩ => ?_
  · simp only [Part.given, Bits.has_erase, Bits.has_diff] at inside met
    refine ⟨⟨⟨fun u => ?_, fun id mem => ?_⟩, if_pos rfl⟩, funext fun u => ?_⟩
    · have := inside u; clear met other lists; grind [assign]
    · by_cases done : satisfied.has id
      · exact ⟨_, (lists id).1 done, live, by simp [Literal.value, assign]⟩
      obtain ⟨l, listed, there, holds⟩ := met id (by simp [mem, done])
      simp only [Bool.and_eq_true, Bool.not_eq_true', decide_eq_false_iff_not] at there
      exact ⟨l, listed, there.1, (other there.2).trans holds⟩
    · have := inside u; clear met other lists; grind [assign]
  refine ⟨⟨fun u => ?_, fun id mem => ?_⟩, funext fun u => by clear met other lists; grind [assign]⟩
  · have := inside u; clear met other lists; grind [assign, Part.given, Bits.has_erase]
  simp only [Part.given, Bits.has_diff, Bool.and_eq_true, Bool.not_eq_true'] at mem
  obtain ⟨⟨u, sign⟩, listed, there, holds⟩ := met id mem.1
  have differ : u ≠ v := by
    rintro rfl
    have : value = sign := same.symm.trans (beq_iff_eq.1 holds)
    simp [(lists id).2 (this ▸ listed)] at mem
  exact ⟨_, listed, by simpa [Part.given, differ] using there, (other differ).trans holds⟩

/-- `q` is a piece of `p`, and a variable of `p` is in a clause of `p` only if both or neither are
in `q`. -/
structure Part.Apart (q p : Part) (all : Array Clause) : Prop where
  variables : ∀ v, q.variables.has v → p.variables.has v
  clauses : ∀ id, q.clauses.has id → p.clauses.has id
  closed : ∀ id, p.clauses.has id → ∀ l ∈ all.getD id [], p.variables.has l.var →
    (q.variables.has l.var ↔ q.clauses.has id)

theorem count_apart (apart : q.Apart p all) (one : HasCount (q.Solution all) m)
    (other : HasCount ((p.without q).Solution all) n) : HasCount (p.Solution all) (m * n) := by
  obtain ⟨variables, clauses, closed⟩ := apart
  refine (one.pairs other).bijection (fun pair v => pair.1 v || pair.2 v)
    (fun x => (fun v => x v && q.variables.has v, fun v => x v && !q.variables.has v)) ?_ ?_
  all_goals clear one other
  all_goals simp only [Part.Solution, Part.without, Bits.has_diff, Literal.value]
  · rintro ⟨x, y⟩ ⟨⟨here, first⟩, there, second⟩
    have each (v) := And.intro (variables v) (And.intro (here v) (there v))
    clear here there variables
    refine ⟨⟨fun v => ?_, fun id mem => ?_⟩, Prod.ext (funext fun v => ?_) (funext fun v => ?_)⟩
    case refine_2 =>
      by_cases own : q.clauses.has id
      · exact (first id own).imp fun l h => by
          have := each l.var; clear each closed first second; grind
      · exact (second id (by simp [mem, own])).imp fun l h => by
          have := each l.var; clear each closed first second; grind
    all_goals
      have := each v
      clear each closed first second
      dsimp only at this ⊢
      cases hx : x v <;> cases hy : y v <;> cases hq : q.variables.has v <;> simp_all
  rintro x ⟨inside, met⟩
  refine ⟨⟨⟨by simp, fun id own => ?_⟩,
    by simpa +contextual using fun v h _ => inside v h, fun id h => ?_⟩,
    funext fun v => by cases x v <;> simp⟩
  · exact (met id (clauses id own)).imp fun l h => by
      have := closed id (clauses id own) l h.1 h.2.1; clear closed met; grind
  · have mem := (Bool.and_eq_true_iff.1 h).1
    exact (met id mem).imp fun l h => by have := closed id mem l h.1 h.2.1; clear closed met; grind

end Components
end Boardproof
