import Boardproof.Sweep.Machine
/-!
# Rows as counters

A row such as "exactly 40 pieces" can leave too many demands for each to have a bit. The state holds
the weight that each such row still *lacks*.
-/

namespace Boardproof.Sweep.Counters

variable {a : Assignment}

structure Layout where
  /-- The rows that have not begun, in the order in which they do. -/
  waiting : List Threshold
  /-- The undecided terms of those that have, and are not finished. -/
  rests : List Terms

def Supplied (a : Assignment) : List Terms → List Nat → Prop
  | rest :: rests, lack :: lacks => lack ≤ weigh a rest ∧ Supplied a rests lacks
  | [], _ => True
  | _, [] => False

/-- What a row gains by a value, and the weight of all its undecided terms and of the last. -/
structure Change where
  gain : Nat
  left : Nat
  last : Nat

structure Move where
  begun : List Nat
  changes : List Change

def advance : List Change → List Nat → Option (List Nat)
  | c :: changes, lack :: lacks =>
    if c.gain + c.left < lack then none
    else if c.left = 0 then advance changes lacks
    else (advance changes lacks).map (roundDown c.left c.last (lack - c.gain) :: ·)
  | [], _ => some []
  | _, [] => none

@[inline] def next (m : Move) (lacks : List Nat) : Option (List Nat) :=
  advance m.changes (m.begun ++ lacks)

def change (v : Nat) (value : Bool) (terms : Terms) : Change :=
  ⟨gain v value terms, totalWeight (past v terms), lastWeight (past v terms)⟩

def restsAfter (v : Nat) (rests : List Terms) : List Terms :=
  (rests.map (past v)).filter (totalWeight · ≠ 0)

theorem supplied_advance {v : Nat} (rests : List Terms) (lacks : List Nat) :
    Supplied a rests lacks ↔ ∃ after, advance (rests.map (change v (a v))) lacks = some after ∧
      Supplied a (restsAfter v rests) after := by
  induction rests generalizing lacks with
  | nil => simp [Supplied, advance, restsAfter]
  | cons rest rests ih =>
    obtain _ | ⟨lack, lacks⟩ := lacks
    · simp [Supplied, advance]
    have bound := weigh_le a (past v rest)
    rw [Supplied, ih, weigh_eq_gain v, List.map_cons, advance, change]
    dsimp only
    split
    · exact iff_of_false (by omega) (by simp)
    split
    next zero => simp [restsAfter, zero]; omega
    next some =>
      cases advance _ lacks <;> simp [restsAfter, some, Supplied, roundDown_le, Nat.add_comm]

theorem supplied_append {rows : List Threshold} {rests : List Terms} {lacks : List Nat} :
    Supplied a (rows.map (·.terms) ++ rests) (rows.map (·.least) ++ lacks) ↔
      (∀ row ∈ rows, row.Holds a) ∧ Supplied a rests lacks := by
  induction rows <;> simp [Supplied, Threshold.Holds, and_assoc, *]

/-- The rows are in the order in which they begin, and so are the terms of each. -/
def machine {given : Assignment → Prop} (rows : List Threshold) :
    Machine next Layout given fun a => ∀ row ∈ rows, row.Holds a where
  first := ⟨rows, []⟩
  start := []
  plan l v :=
    let begun := l.waiting.takeWhile (startsWith v)
    let rests := begun.map (·.terms) ++ l.rests
    some (⟨l.waiting.dropWhile (startsWith v), restsAfter v rests⟩,
      fun value => ⟨begun.map (·.least), rests.map (change v value)⟩)
  done l := l.waiting.isEmpty && l.rests.isEmpty
  Tracks a l lacks :=
    (∀ row ∈ rows, row.Holds a) ↔ (∀ row ∈ l.waiting, row.Holds a) ∧ Supplied a l.rests lacks
  tracks_start a _ := by simp [Supplied]
  tracks_done done tracks := tracks.2 (by simp_all [Supplied])
  tracks_next {a l v _ _ lacks} planned tracks := by
    cases planned
    rw [← List.takeWhile_append_dropWhile (p := startsWith v) (l := l.waiting),
      List.forall_mem_append, and_right_comm, ← supplied_append,
      supplied_advance (v := v)] at tracks
    rw [next, tracks]
    cases advance _ _ <;> simp [and_comm]

end Boardproof.Sweep.Counters
