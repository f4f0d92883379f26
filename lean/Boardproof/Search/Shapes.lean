import Boardproof.Search.Circuit
/-!
# Rows sorted by their shape

A *spot* is a placement variable. Throughout the search, `x` says which spots hold a piece.
-/

namespace Boardproof.Search

open Ending

variable {M : Model} {a x : Assignment}

/-- At most `most` of the `spots` hold a piece. -/
structure Cap where
  spots : Bits
  most : Nat

/-- At least `least` of the `options` hold a piece: always, or if the `trigger` does. -/
structure Need where
  options : Bits
  least : Nat
  trigger : Option Nat
  deriving Inhabited

def Cap.Holds (cap : Cap) (x : Assignment) : Prop := cap.spots.count x ≤ cap.most

def Need.Holds (need : Need) (x : Assignment) : Prop :=
  need.trigger.all x → need.least ≤ need.options.count x

inductive Shape where
  | cap (cap : Cap)
  | need (need : Need)
  | other (row : Threshold)

def Shape.Holds (a x : Assignment) : Shape → Prop
  | cap c => c.Holds x
  | need n => n.Holds x
  | other row => row.Holds a

def shape (placements : Nat) (row : Threshold) : Shape :=
  if row.literals.any (placements ≤ ·.var) then .other row else
  match Sum.of placements row.terms with
  | ⟨[], [(1, spots)], [], _⟩ =>
    if row.least ≤ spots.size then .cap ⟨spots, spots.size - row.least⟩ else .other row
  | ⟨[(1, options)], [], [], _⟩ => .need ⟨options, row.least, none⟩
  | ⟨[(1, options)], [(1, negated)], [], _⟩ =>
    match negated.members, row.least with
    | [trigger], 1 => .need ⟨options, 1, trigger⟩
    | _, _ => .other row
  | _ => .other row

theorem shape_holds {placements : Nat} {row : Threshold} (agree : Agree placements a x) :
    (shape placements row).Holds a x ↔ row.Holds a := by
  unfold shape
  split
  · rfl
  rename_i onSpots
  have same : row.Holds a ↔ row.least ≤ (Sum.of placements row.terms).weigh x true := by
    rw [(Sum.weigh_of ..).1]
    exact Threshold.holds_of_same fun l mem => agree l.var (by simp at onSpots; exact onSpots l mem)
  split
  next spots _ sum =>
    split
    · have := spots.count_split (fun _ => true) x
      simp only [Bool.true_and, ← Bits.size_eq] at this
      simp [same, sum, Sum.weigh, Layers.weigh, Shape.Holds, Cap.Holds]
      change spots.count (fun i => x i) ≤ _ ↔ _
      omega
    · rfl
  next sum => simp [same, sum, Sum.weigh, Layers.weigh, Shape.Holds, Need.Holds]
  next options negated _ sum =>
    split
    next trigger only one =>
      have : negated.count (!x ·) = if x trigger then 0 else 1 := by
        cases h : x trigger <;> simp [Bits.count, only, h]
      cases h : x trigger <;>
        simp [same, sum, Sum.weigh, Layers.weigh, Shape.Holds, Need.Holds, this, one, h]
    rfl
  · rfl

structure Shapes where
  caps : List Cap
  needs : List Need
  others : List Threshold

def Shapes.of (placements : Nat) (rows : List Threshold) : Shapes :=
  let shapes := rows.map (shape placements)
  { caps := shapes.filterMap fun | .cap cap => cap | _ => none
    needs := shapes.filterMap fun | .need need => need | _ => none
    others := shapes.filterMap fun | .other row => row | _ => none }

theorem Shapes.of_hold {placements : Nat} {rows : List Threshold} (agree : Agree placements a x) :
    (∀ row ∈ rows, row.Holds a) ↔ (∀ cap ∈ (of placements rows).caps, cap.Holds x) ∧
      (∀ need ∈ (of placements rows).needs, need.Holds x) ∧
      ∀ row ∈ (of placements rows).others, row.Holds a := by
  induction rows with
  | nil => simp [of]
  | cons row rows ih =>
    rw [List.forall_mem_cons, ih, ← shape_holds agree]
    simp only [of, List.map_cons, List.filterMap_cons]
    cases shape placements row <;> simp only [Shape.Holds, List.forall_mem_cons] <;> ac_nf

end Boardproof.Search
