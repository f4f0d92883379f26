import Boardproof.Search.Connections
import Boardproof.Search.Shapes
/-! # The tables of a search: for each spot, what follows from a piece there -/

namespace Boardproof.Search

open Ending

variable {x : Assignment}

structure Spot where
  /-- The spots that share with it a cap of 1. -/
  clashes : Bits
  /-- The larger caps that it is in. -/
  caps : List Cap
  /-- The numbers of the needs that it is in. -/
  meets : Bits
  /-- Those of the needs that it triggers, or is in and does not meet alone. -/
  rechecks : List Nat
  deriving Inhabited

def Spot.of (caps : List Cap) (needs : Array Need) (v : Nat) : Spot :=
  let own := caps.filter (·.spots.has v)
  let numbers := List.range needs.size
  { clashes := (own.filter (·.most ≤ 1)).foldr (·.spots.union ·) .empty
    caps := own.filter (1 < ·.most)
    meets := .ofList (numbers.filter (needs[·]!.options.has v))
    rechecks := numbers.filter fun id =>
      needs[id]!.trigger = some v || 1 < needs[id]!.least && needs[id]!.options.has v }

theorem Spot.has_clashes {caps : List Cap} {needs : Array Need} {u v : Nat} :
    (of caps needs u).clashes.has v ↔
      ∃ cap ∈ caps, cap.most ≤ 1 ∧ cap.spots.has u ∧ cap.spots.has v := by
  have (caps : List Cap) :
      (caps.foldr (·.spots.union ·) Bits.empty).has v = caps.any (·.spots.has v) := by
    induction caps <;> simp [*]
  simp [of, this, and_assoc]

structure Tables where
  model : Model
  wellFormed : model.WellFormed
  caps : List Cap
  needs : Array Need
  /-- The needs that are about the number of pieces. They are of no use for branching. -/
  counts : List Need
  others : List Threshold
  circuit : Circuit
  circuit_eq : circuit = .of model others
  graphs : Graphs
  graphs_eq : graphs = .of model
  spots : Array Spot
  spots_eq : spots = .ofFn (n := model.placements) (Spot.of caps needs ·)
  all : Bits
  has_all : ∀ v, all.has v ↔ v < model.placements
  /-- The spots that no cap of 0 bars. -/
  unbarred : Bits
  has_unbarred : ∀ v, unbarred.has v ↔ all.has v ∧ ∀ cap ∈ caps, cap.most = 0 → ¬cap.spots.has v
  /-- Bounds on the number of pieces. -/
  fewest : Nat
  most : Nat
  bounds : ∀ x : Assignment, (∀ v, x v → unbarred.has v) → (∀ cap ∈ caps, cap.Holds x) →
    (∀ need ∈ counts, need.Holds x) → fewest ≤ all.count x ∧ all.count x ≤ most

namespace Tables

@[inline] def spot (t : Tables) (v : Nat) : Spot := t.spots[v]!

@[inline] def need (t : Tables) (id : Nat) : Need := t.needs[id]!

theorem spot_eq {t : Tables} {v : Nat} (h : t.all.has v) : t.spot v = .of t.caps t.needs v := by
  simp [spot, t.spots_eq, (t.has_all v).1 h]

def OthersHold (t : Tables) (x : Assignment) : Prop :=
  (∀ row ∈ t.others, row.Holds (extend t.model x)) ∧
    ∀ c ∈ t.model.connections, c.Holds (extend t.model x)

/-- `x` is a solution. -/
structure Hold (t : Tables) (x : Assignment) : Prop where
  inside : ∀ v, x v → t.all.has v
  caps : ∀ cap ∈ t.caps, cap.Holds x
  needs : ∀ id < t.needs.size, (t.need id).Holds x
  counts : ∀ need ∈ t.counts, need.Holds x
  others : t.OthersHold x

theorem Hold.unbarred {t : Tables} (h : t.Hold x) (v : Nat) (piece : x v) : t.unbarred.has v :=
  (t.has_unbarred v).2 ⟨h.inside v piece, fun cap mem zero inside =>
    Bits.count_eq_zero.1 (Nat.le_zero.1 (zero ▸ h.caps cap mem)) v inside piece⟩

def of (M : Model) (wf : M.WellFormed) (rows : List Threshold) : Tables :=
  let s := Shapes.of M.placements rows
  let all := Bits.ofList (List.range M.placements)
  let unbarred := (s.caps.filter (·.most = 0)).foldr (fun cap free => free.diff cap.spots) all
  let covers (spots : Bits) := (unbarred.diff spots).isEmpty
  let isCount (need : Need) := need.trigger.isNone && covers need.options
  -- Small needs come last, and so are tried first: they narrow the free spots fastest.
  let needs :=
    ((s.needs.filter (!isCount ·)).mergeSort (·.options.size ≤ ·.options.size)).reverse.toArray
  let counts := s.needs.filter isCount
  have has_unbarred (v) : unbarred.has v ↔
      all.has v ∧ ∀ cap ∈ s.caps, cap.most = 0 → ¬cap.spots.has v := by
    simp only [unbarred]
    induction s.caps with
    | nil => simp
    | cons cap caps ih => by_cases h : cap.most = 0 <;> simp [h, ih] <;> grind
  { model := M, wellFormed := wf, caps := s.caps, needs, counts, others := s.others
    circuit := .of M s.others, circuit_eq := rfl, graphs := .of M, graphs_eq := rfl
    spots := .ofFn (n := M.placements) (Spot.of s.caps needs ·), spots_eq := rfl
    all, has_all := by simp [all]
    unbarred, has_unbarred
    fewest := counts.foldl (max · ·.least) 0
    most := (s.caps.filter (covers ·.spots)).foldl (min · ·.most) all.size
    bounds := fun x inside caps needs => by
      have same {spots} (h : covers spots) : spots.count x = all.count x :=
        Bits.count_congr fun v => by
          have := Bits.has_of_isEmpty (i := v) h
          have := inside v
          have := (has_unbarred v).1
          simp only [Bits.has_diff] at *
          grind
      constructor
      · refine List.foldlRecOn (motive := (· ≤ _)) _ _ (Nat.zero_le _) fun _ ih need mem => ?_
        have ⟨always, whole⟩ := Bool.and_eq_true_iff.1 (List.mem_filter.1 mem).2
        exact Nat.max_le.2 ⟨ih, same whole ▸ needs need mem (by simp_all)⟩
      · refine List.foldlRecOn (motive := (_ ≤ ·)) _ _
          (all.size_eq ▸ Bits.count_le (by simp +contextual)) fun _ ih cap mem => ?_
        have ⟨mem, whole⟩ := List.mem_filter.1 mem
        exact Nat.le_min.2 ⟨ih, same whole ▸ caps cap mem⟩ }

theorem hold_of {M : Model} {wf : M.WellFormed} {rows : List Threshold} : (of M wf rows).Hold x ↔
    (∀ v, M.placements ≤ v → x v = false) ∧ (∀ row ∈ rows, row.Holds (extend M x)) ∧
      ∀ c ∈ M.connections, c.Holds (extend M x) := by
  have inside : (∀ v, x v → (of M wf rows).all.has v) ↔ ∀ v, M.placements ≤ v → x v = false := by
    simp only [has_all, show (of M wf rows).model = M from rfl]
    grind
  have listed (t : Tables) : (∀ id < t.needs.size, (t.need id).Holds x) ↔
      ∀ need ∈ t.needs, need.Holds x := by
    simp +contextual [Array.forall_mem_iff_forall_getElem, need]
  have needs : (∀ need ∈ (Shapes.of M.placements rows).needs, need.Holds x) ↔
      (∀ need ∈ (of M wf rows).needs, need.Holds x) ∧
        ∀ need ∈ (of M wf rows).counts, need.Holds x := by
    simp only [of, List.mem_toArray, List.mem_reverse, List.mem_mergeSort, List.mem_filter]
    grind only
  rw [Shapes.of_hold (extend_spec wf x).1, ← inside, needs, ← listed]
  exact ⟨fun ⟨a, b, c, d, e, f⟩ => ⟨a, ⟨b, ⟨c, d⟩, e⟩, f⟩,
    fun ⟨a, ⟨b, ⟨c, d⟩, e⟩, f⟩ => ⟨a, b, c, d, e, f⟩⟩

end Tables
end Boardproof.Search
