import Boardproof.Search.Survey
/-!
# The search under one node

It hands each solution to `record` just once. What `record` makes of them is its own affair:
`Accounts state found` is whatever it means for a state to account for the solutions `found`.
-/

namespace Boardproof.Search

open Node

inductive Stop where
  /-- A solution, where there should be none. -/
  | at (spots : Bits)
  | tooMany
  | tooLong
  /-- Something that cannot happen, but has no proof. -/
  | confused

structure Progress (σ : Type) where
  state : σ
  /-- How many more nodes may be visited. -/
  budget : Nat

abbrev Visit (σ : Type) := Node → Progress σ → Except Stop (Progress σ)

variable {σ : Type} {t : Tables}

/-- Try a piece on each spot in turn, and bar it from the later branches. -/
@[specialize] def tryEach (t : Tables) (visit : Visit σ) : List Nat → Visit σ
  | [], _, p => .ok p
  | v :: rest, n, p =>
    (if n.free.has v then visit (n.choose t v) p else .ok p).bind
      (tryEach t visit rest { n with free := n.free.erase v })

/-- What becomes of the solutions. -/
structure Recorder (σ : Type) where
  /-- For a node that is one. -/
  one : Node → σ → Except Stop σ
  /-- For all those under a node, if it can. It is asked only if the free spots are all `loose`. -/
  all : Node → σ → Option σ := fun _ _ => none
  loose : Bits := .empty

def walk (plan : Plan t) (record : Recorder σ) : (depth : Nat) → Visit σ
  | 0, _, _ => .error .confused
  | depth + 1, n, p =>
    if p.budget = 0 then .error .tooLong else
    let p := { p with budget := p.budget - 1 }
    match survey plan n with
    | ⟨n, some s, _⟩ => tryEach t (walk plan record depth) (inTurn plan n s) n p
    | ⟨n, none, _⟩ =>
      if n.free.isEmpty then
        match n.verdict t with
        | .yes => (record.one n p.state).map ({ p with state := · })
        | .no => .ok p
        | .unknown => .error .confused
      else
        let tied := n.free.diff record.loose
        match if tied.isEmpty then record.all n p.state else none with
        | some state => .ok { p with state }
        | none =>
          -- Once a group's border is barred, the spots beyond it fail at once.
          let spots := (n.border t).members ++ (if tied.isEmpty then n.free else tied).members
          (tryEach t (walk plan record depth) spots n p).bind
            (walk plan record depth { n with free := n.free.diff (.ofList spots) })

variable (t) (Accounts : σ → List Assignment → Prop)

/-- The new state accounts for more than the old: for each solution with the property, once. -/
def Adds (property : Assignment → Prop) (old new : σ) : Prop :=
  ∀ found, Accounts old found → ∃ more, Accounts new (more ++ found) ∧ more.Nodup ∧
    ∀ x, x ∈ more ↔ t.Hold x ∧ property x

def Records (record : Node → σ → Except Stop σ) : Prop :=
  ∀ n old new found, n.Valid t → n.free.isEmpty → record n old = .ok new → Accounts old found →
    Accounts new (n.chosen.has :: found)

variable {t Accounts} {P Q R : Assignment → Prop} {old mid new : σ} {n : Node} {p q : Progress σ}

theorem Adds.nothing (none : ∀ x, t.Hold x → ¬P x) : Adds t Accounts P old old :=
  fun _ h => ⟨[], h, .nil, by simpa using none⟩

theorem Adds.congr (adds : Adds t Accounts P old new) (same : ∀ x, t.Hold x → (P x ↔ Q x)) :
    Adds t Accounts Q old new := fun found h =>
  (adds found h).imp fun _ h => ⟨h.1, h.2.1, fun x => (h.2.2 x).trans (and_congr_right (same x))⟩

theorem Adds.trans (first : Adds t Accounts P old mid) (second : Adds t Accounts Q mid new)
    (split : ∀ x, t.Hold x → (R x ↔ P x ∨ Q x) ∧ ¬(P x ∧ Q x)) : Adds t Accounts R old new := by
  intro found h
  obtain ⟨one, h, nodup, mem⟩ := first found h
  obtain ⟨other, h, nodup', mem'⟩ := second _ h
  refine ⟨other ++ one, List.append_assoc .. ▸ h, List.nodup_append.2 ⟨nodup', nodup, ?_⟩, ?_⟩ <;>
    grind

theorem bind_eq_ok {ε α β : Type} {first : Except ε α} {rest : α → Except ε β} {result : β}
    (h : first.bind rest = .ok result) : ∃ mid, first = .ok mid ∧ rest mid = .ok result := by
  cases first
  · cases h
  · exact ⟨_, rfl, h⟩

theorem tryEach_adds {visit : Visit σ} {spots : List Nat}
    (visits : ∀ n p q, n.Valid t → visit n p = .ok q → Adds t Accounts n.Under p.state q.state)
    (valid : n.Valid t) (ok : tryEach t visit spots n p = .ok q) :
    Adds t Accounts (fun x => n.Under x ∧ ∃ v ∈ spots, n.free.has v ∧ x v) p.state q.state := by
  induction spots generalizing n p with
  | nil => cases ok; exact .nothing (by simp)
  | cons v rest ih =>
    obtain ⟨mid, first, others⟩ := bind_eq_ok ok
    have fewer (u) (h : (n.free.erase v).has u) : n.free.has u := by simp_all
    have here : Adds t Accounts (fun x => n.Under x ∧ n.free.has v ∧ x v) p.state mid.state := by
      split at first
      next free =>
        exact (visits _ _ _ (valid.choose free) first).congr fun x h => by
          simp [valid.under_choose free h, free]
      next => cases first; exact .nothing (by simp [*])
    refine here.trans (ih (valid.narrow fewer) others) fun x _ => ?_
    simp only [valid.under_narrow fewer, Bits.has_erase, List.mem_cons]
    clear visits ih here others first ok
    grind

/-- The search records each solution under the node once, and nothing else. -/
theorem walk_adds {plan : Plan t} {record : Recorder σ} (records : Records t Accounts record.one)
    (recordsAll : ∀ n old new, n.Valid t → record.all n old = some new →
      Adds t Accounts n.Under old new) (depth : Nat) (n : Node) (p q : Progress σ)
    (valid : n.Valid t) (ok : walk plan record depth n p = .ok q) :
    Adds t Accounts n.Under p.state q.state := by
  induction depth generalizing n p q with
  | zero => cases ok
  | succ depth ih =>
    unfold walk at ok
    split at ok
    · cases ok
    dsimp only at ok
    split at ok
    next m s sound _ =>
      have ⟨same, required⟩ := sound valid
      refine (tryEach_adds ih same.valid ok).congr fun x h => ?_
      rw [← same.under x h]
      exact and_iff_left_of_imp fun under => (required s rfl x ⟨same.valid, h, under⟩).imp
        fun v found => ⟨mem_inTurn.2 ⟨found.1, found.2.1⟩, found.2⟩
    rename_i m sound _
    have same := (sound valid).1
    refine Adds.congr ?_ same.under
    split at ok
    next leaf =>
      have verdict := same.valid.verdict_sound leaf
      split at ok
      next yes =>
        cases recorded : record.one m p.state <;> rw [recorded] at ok <;> cases ok
        refine fun found h => ⟨[_], records _ _ _ _ same.valid leaf recorded h,
          by simp, fun x => ?_⟩
        rw [List.mem_singleton, under_iff_eq leaf]
        exact ⟨fun same => ⟨same ▸ verdict.1 yes, same⟩, And.right⟩
      next no =>
        cases ok
        exact .nothing fun x h under => verdict.2 no ((under_iff_eq leaf).1 under ▸ h)
      next => cases ok
    split at ok
    next found =>
      cases ok
      exact recordsAll _ _ _ same.valid (Option.ite_none_right_eq_some.1 found).2
    generalize (m.border t).members ++ _ = spots at ok
    obtain ⟨mid, first, last⟩ := bind_eq_ok ok
    have fewer (v) (h : (m.free.diff (.ofList spots)).has v) : m.free.has v :=
      (Bool.and_eq_true_iff.1 (Bits.has_diff ▸ h)).1
    refine (tryEach_adds ih same.valid first).trans (ih _ _ _ (same.valid.narrow fewer) last)
      fun x _ => ?_
    simp only [same.valid.under_narrow fewer, Bits.has_diff, Bits.has_ofList]
    clear ih first last ok recordsAll
    grind

end Boardproof.Search
