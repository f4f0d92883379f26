import Boardproof.Proof.Arithmetic
import Boardproof.Proof.Confirmed
/-!
Binary LRAT without RAT steps: "Refutations" in `docs/specification/certificates.md`.

Std's checker would need the ids renumbered and the whole proof parsed at once.
-/
namespace Boardproof.Lrat

/-- The live clauses by id. Each holds in every assignment that is `assumed`. -/
abbrev Clauses (assumed : Assignment → Prop) :=
  Std.HashMap Nat { c : Clause // ∀ a, assumed a → c.Holds a }

variable {assumed : Assignment → Prop}

/-- Unit propagation through the hinted clauses ends in a conflict, once `dead` are false. -/
def conflicts (clauses : Clauses assumed) (dead : Std.HashSet Literal) : List Nat → Bool
  | [] => false
  | hint :: hints =>
    match clauses[hint]? with
    | none => false
    | some c =>
      match c.1.filter (!dead.contains ·) with
      | [] => true
      | unit :: others => others.all (· = unit) && conflicts clauses (dead.insert unit.negate) hints

theorem conflicts_sound {clauses : Clauses assumed} {dead : Std.HashSet Literal} {hints : List Nat}
    {a : Assignment} (test : conflicts clauses dead hints) (h : assumed a) :
    ∃ l, dead.contains l ∧ l.value a := by
  refine Classical.byContradiction fun none => ?_
  have alive (c : Clause) (holds : c.Holds a) : ∃ l ∈ c.filter (!dead.contains ·), l.value a :=
    holds.imp fun l ⟨mem, value⟩ => ⟨List.mem_filter.2 ⟨mem, by grind⟩, value⟩
  match hints with
  | [] => contradiction
  | hint :: hints =>
    rw [conflicts] at test
    split at test
    · contradiction
    next c _ =>
      obtain ⟨l, mem, value⟩ := alive c.1 (c.2 a h)
      split at test
      next empty => rw [empty] at mem; contradiction
      next unit others same =>
        simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at test
        obtain rfl : l = unit := (List.mem_cons.1 (same ▸ mem)).elim id (test.1 l)
        obtain ⟨other, isDead, holds⟩ := conflicts_sound test.2 h
        rw [Std.HashSet.contains_insert, Bool.or_eq_true, beq_iff_eq] at isDead
        obtain rfl | isDead := isDead
        · simp [value] at holds
        · exact none ⟨other, isDead, holds⟩

def derive (clauses : Clauses assumed) (c : Clause) (hints : List Nat) :
    Read (Confirmed (∀ a, assumed a → c.Holds a)) :=
  if test : conflicts clauses (.ofList c) hints then
    pure ⟨fun _ h => by simpa [Clause.Holds] using conflicts_sound test h⟩
  else do
    let ⟨both⟩ ← confirm (∃ l ∈ c, l.negate ∈ c) "its hints reach no conflict"
    return ⟨fun a _ => both.elim fun l ⟨mem, negated⟩ =>
      if value : l.value a then ⟨l, mem, value⟩ else ⟨l.negate, negated, by simpa using value⟩⟩

/-- The numbers from `place` up to the next 0, and the place after it. -/
def numbers (bytes : ByteArray) (place : Nat) (value := 0) (scale := 1) (found : List Nat := []) :
    Read (List Nat × Nat) :=
  if h : place < bytes.size then
    let byte := bytes[place].toNat
    let value := value + byte % 128 * scale
    if 128 ≤ byte then
      if scale < 2 ^ 49 then numbers bytes (place + 1) value (128 * scale) found
      else reject "a number is too long"
    else if value = 0 then pure (found.reverse, place + 1)
    else numbers bytes (place + 1) 0 1 (value :: found)
  else reject "the last record is cut short"

def ids (codes : List Nat) : Read (List Nat) :=
  if codes.all (· % 2 = 0) then pure (codes.map (· / 2)) else reject "an id is negative"

/-- Check the records, up to the one that adds the empty clause. -/
def refute (formula : Array Clause) (bytes : ByteArray) :
    Read (Confirmed (∀ a, ¬∀ c ∈ formula, c.Holds a)) := do
  let mut clauses : Clauses fun a => ∀ c ∈ formula, c.Holds a := {}
  for h : c in formula do clauses := clauses.insert (clauses.size + 1) ⟨c, fun _ all => all c h⟩
  let mut place := 0
  while place < bytes.size do
    let kind := Char.ofUInt8 bytes[place]!
    let (first, next) ← numbers bytes (place + 1)
    match kind, first with
    | 'd', deleted =>
      clauses := (← ids deleted).foldl (·.erase ·) clauses
      place := next
    | 'a', id :: codes =>
      let (hints, last) ← numbers bytes next
      let c : Clause := codes.map fun code => ⟨code / 2 - 1, code % 2 = 0⟩
      let ⟨follows⟩ ← within s!"clause {id / 2}" (derive clauses c (← ids hints))
      if empty : c = [] then
        return ⟨fun a all => by simpa [empty, Clause.Holds] using follows a all⟩
      clauses := clauses.insert (id / 2) ⟨c, follows⟩
      place := last
    | _, _ => reject s!"no record starts at byte {place}"
  reject "the empty clause is never added"

end Boardproof.Lrat
