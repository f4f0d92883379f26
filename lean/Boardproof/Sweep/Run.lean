import Std.Data.HashMap
import Boardproof.Endings.Unfolding
import Boardproof.Proof.Distinct
import Boardproof.Sweep.Counters
import Boardproof.Sweep.Demands
import Boardproof.Sweep.Table
/-!
# A model's tally, by a sweep

The sweep counts assignments to the placement variables and to the gates that the rows use. Two
rows tie each such gate to its inputs, so that each solution is counted just once.
-/

namespace Boardproof.Sweep

open Ending

variable {M : Model} {a x : Assignment} {order : List Nat}

/-! ## Rows -/

def scatter (multiplier : UInt64) (n : Nat) : UInt64 :=
  let mixed := (n % 0x1FFFFFFFFFFFFF55).toUInt64 * multiplier
  (mixed ^^^ mixed >>> 29) * multiplier

def hashBits : Nat → UInt64 := scatter 0x9E3779B97F4A7C15

/-- Take up to eight steps at once, while the bits that they leave alone still tell states apart. -/
def byBits {K μ : Type} (bits : K → Nat) (move : μ → Demands.Move) : Sharding K μ :=
  fun steps entries =>
    let sample := entries.map (bits ·.1)
    let steady (s : Step μ) := (move s.off.move).steady &&& (move s.on.move).steady
    let masks := ((steps.take 8).map steady).scanl (· &&& ·) (sample.foldl (· ||| ·) 0) |>.tail
    let varied (mask : Nat) := sample.length ≤ 4 * (Std.HashSet.ofList (sample.map (· &&& mask))).size
    let more := (masks.tail.takeWhile varied).length
    let mask := masks.getD more 0
    (more, fun state => scatter 0xD6E8FEB86659FD93 (bits state &&& mask))

/-- Whether the row can leave too many demands for each to have a bit. -/
def isWide (row : Threshold) : Bool :=
  let (total, last) := (totalWeight row.terms, lastWeight row.terms)
  let spare := if row.least ≤ last then total - last + 1 - row.least else total - row.least
  6 < min row.least (spare + 1)

@[inline] def runMachine {S K μ L : Type} [DecidableEq K] {next : μ → K → Option K}
    {goal : Assignment → Prop} [DecidablePred goal] (A : Algebra S) (hash : K → UInt64)
    (sharding : Sharding K μ) (m : Machine next L goal) (order : List Nat) (measure : Terms)
    (distinct : order.Nodup) :
    Option { t // A.meaning t = A.total ((assignments order).filter (goal ·)) (weigh · measure) } :=
  match planned : m.steps m.first measure order with
  | none => none
  | some steps =>
    some ⟨sweep A next hash sharding steps.length steps [⟨[(m.start, [(0, 1)])], 1⟩], by
      obtain ⟨rfl, spec⟩ := Machine.steps_spec planned
      have accepted (a) : accepts next a steps m.start = decide (goal a) :=
        Bool.eq_iff_iff.2 (((spec a).2 _ (m.tracks_start a)).trans decide_eq_true_iff.symm)
      simp only [sweep_eq, Entries.worth, A.sum_cons, A.sum_nil, A.add_empty,
        worth_eq A next distinct, accepted, (spec _).1, Algebra.total]⟩

/-- The tally by the measure of the assignments to these variables that satisfy the rows. -/
def tallyRows {S : Type} (A : Algebra S) (order : List Nat) (distinct : order.Nodup)
    (rows : List Threshold) (measure : Terms) : Option { t // A.meaning t =
      A.total ((assignments order).filter fun a => ∀ row ∈ rows, row.Holds a) (weigh · measure) } :=
  if broken : rows.any Demands.impossible then
    some ⟨[], by
      obtain ⟨row, mem, impossible⟩ := List.any_eq_true.1 broken
      rw [List.filter_eq_nil_iff.2, A.meaning_nil]; rfl
      exact fun a _ all => by
        simp [Demands.not_impossible (of_decide_eq_true all row mem)] at impossible⟩
  else
  let places := Std.HashMap.ofList order.zipIdx
  let place (term : Nat × Literal) := places.getD term.2.var 0
  let inOrder (terms : Terms) := terms.mergeSort (place · ≤ place ·)
  let sorted := ((rows.filter (·.least ≠ 0)).map fun row => ⟨inOrder row.terms, row.least⟩).mergeSort
    fun (one other : Threshold) => one.terms.head?.elim 0 place ≤ other.terms.head?.elim 0 place
  have same (a : Assignment) : (∀ row ∈ sorted, row.Holds a) ↔ ∀ row ∈ rows, row.Holds a := by
    simp only [sorted, List.mem_mergeSort, List.forall_mem_map, List.mem_filter, Threshold.Holds,
      inOrder, weigh_mergeSort]
    grind
  if sorted.any isWide then
    let m := (Demands.machine (sorted.filter (!isWide ·))).and (Counters.machine (sorted.filter isWide))
    let hash (state : Nat × List Nat) := mixHash (hashBits state.1) (hash state.2)
    (runMachine A hash (byBits (·.1) (·.1)) m order (inOrder measure) distinct).map fun ⟨t, total⟩ =>
      ⟨t, total.trans <| by
        simp only [inOrder, weigh_mergeSort, ← same]
        refine congrArg (A.total · _) (List.filter_congr fun a _ => decide_eq_decide.2 ?_)
        simp only [List.mem_filter, and_imp, ← forall_and]
        exact forall_congr' fun row => by cases isWide row <;> simp⟩
  else
    (runMachine A hashBits (byBits id id) (Demands.machine sorted) order (inOrder measure) distinct).map
      fun ⟨t, total⟩ => ⟨t, total.trans (by simp only [inOrder, weigh_mergeSort, same])⟩

/-! ## Gates -/

/-- The literal is true, or else the threshold holds. -/
def either (l : Literal) (t : Threshold) : Threshold := ⟨(t.least, l) :: t.terms, t.least⟩

theorem either_holds {l : Literal} {t : Threshold} :
    (either l t).Holds a ↔ l.value a ∨ t.Holds a := by
  cases value : l.value a <;> simp [either, Threshold.Holds, value]

def definition (M : Model) (v : Nat) : List Threshold :=
  match gateOf M v with
  | some gate => [either ⟨v, false⟩ gate, either ⟨v, true⟩ gate.opposite]
  | none => []

theorem definition_holds {v : Nat} :
    (∀ row ∈ definition M v, row.Holds a) ↔
      ∀ gate, gateOf M v = some gate → (a v ↔ gate.Holds a) := by
  unfold definition
  cases gateOf M v <;> cases value : a v <;> simp [either_holds, Literal.value, value]

/-- The order has each placement variable once, and every gate that anything reads. -/
structure Covers (M : Model) (read : List Literal) (order : List Nat) : Prop where
  distinct : order.Nodup
  placements : ∀ v < M.placements, v ∈ order
  gates : ∀ v ∈ order, M.placements ≤ v → (gateOf M v).any (·.literals.all (·.var ∈ order))
  read : ∀ l ∈ read, l.var ∈ order

instance {read : List Literal} : Decidable (Covers M read order) :=
  let listed := Std.HashSet.ofList order
  decidable_of_iff (allNew {} order ∧ (∀ v ∈ List.range M.placements, v ∈ listed) ∧
      (∀ v ∈ order, M.placements ≤ v → (gateOf M v).any (·.literals.all (·.var ∈ listed))) ∧
      ∀ l ∈ read, l.var ∈ listed) <| by
    simp only [listed, Std.HashSet.mem_ofList, List.contains_iff_mem, List.mem_range, allNew_iff]
    exact ⟨fun ⟨a, b, c, d⟩ => ⟨a.1, b, c, d⟩, fun ⟨a, b, c, d⟩ => ⟨⟨a, by simp⟩, b, c, d⟩⟩

def restrict (keep : Nat → Prop) [DecidablePred keep] (a : Assignment) : Assignment :=
  fun v => keep v && a v

/-- The assignments that the sweep counts stand for the model's solutions, one for each. -/
theorem counts_of_exact {rows : List Threshold} {measure : Terms} {onlyBest : Bool} {t : Tally}
    (wf : M.WellFormed) (same : Equivalent M rows)
    (covers : Covers M (measure.map (·.2) ++ rows.flatMap (·.literals)) order)
    (exact : t.Exact onlyBest ((assignments order).filter fun a =>
      ∀ row ∈ order.flatMap (definition M) ++ rows, row.Holds a) (weigh · measure)) :
    t.Counts onlyBest M measure := by
  generalize listed : (assignments order).filter _ = all at exact
  have mem_all (a) : a ∈ all ↔ (∀ v, v ∉ order → a v = false) ∧
      (∀ v ∈ order, ∀ gate, gateOf M v = some gate → (a v ↔ gate.Holds a)) ∧
        ∀ row ∈ rows, row.Holds a := by
    simp only [← listed, List.mem_filter, mem_assignments, decide_eq_true_eq,
      List.forall_mem_append,
      List.forall_mem_flatMap, definition_holds]
  have inputs (v) (mem : v ∈ order) (le : M.placements ≤ v) :
      ∃ gate, gateOf M v = some gate ∧ ∀ l ∈ gate.literals, l.var ∈ order := by
    simpa [Option.any_eq_true] using covers.gates v mem le
  obtain ⟨inMeasure, inRows⟩ := List.forall_mem_append.1 covers.read
  replace inRows := List.forall_mem_flatMap.1 inRows
  let spots := restrict (· < M.placements)
  -- An assignment that the sweep counts is decided by its placement variables.
  have decided (a) (mem : a ∈ all) : ∀ v ∈ order, a v = extend M (spots a) v := by
    refine eq_extend wf (fun v inside le => ?_) fun v lt => by simp [spots, restrict, lt]
    obtain ⟨gate, found, closed⟩ := inputs v inside le
    exact ⟨gate, found, closed, ((mem_all a).1 mem).2.1 v inside gate found⟩
  refine ⟨all.map spots, ?distinct, fun x => ⟨?sound, ?complete⟩, ?values⟩
  case distinct =>
    have distinct : all.Nodup := listed ▸ (nodup_assignments covers.distinct).filter _
    refine List.pairwise_map.2 (distinct.imp_of_mem fun {a b} ha hb differ same => differ ?_)
    funext v
    by_cases inside : v ∈ order
    · rw [decided a ha v inside, decided b hb v inside, same]
    · rw [((mem_all a).1 ha).1 v inside, ((mem_all b).1 hb).1 v inside]
  case sound =>
    intro image
    obtain ⟨a, mem, rfl⟩ := List.mem_map.1 image
    refine (solution_iff wf).2 ⟨fun v le => by simp [spots, restrict, Nat.not_lt.2 le], ?_⟩
    refine (same _ (extend_spec wf _).2).1 fun row h => ?_
    exact (Threshold.holds_of_same fun l hl => decided a mem _ (inRows row h l hl)).1
      (((mem_all a).1 mem).2.2 row h)
  case complete =>
    intro ⟨beyond, b, agree, gates, hold⟩
    have kept (v) (h : v ∈ order) : restrict (· ∈ order) b v = b v := by simp [restrict, h]
    refine List.mem_map.2 ⟨restrict (· ∈ order) b, (mem_all _).2 ⟨?_, ?_, ?_⟩, funext fun v => ?_⟩
    · simp +contextual [restrict]
    · intro v inside gate found
      obtain ⟨_, again, closed⟩ :=
        inputs v inside (Nat.le_of_not_lt (Option.ite_none_left_eq_some.1 found).1)
      cases found.symm.trans again
      rw [kept v inside, Threshold.holds_of_same fun l h => kept _ (closed l h), gateOf_holds gates found]
    · exact fun row h => (Threshold.holds_of_same fun l hl => kept _ (inRows row h l hl)).2
        ((same b gates).2 hold row h)
    · by_cases lt : v < M.placements
      · simp [spots, restrict, lt, covers.placements v lt, agree v lt]
      · simp [spots, restrict, lt, beyond v (Nat.le_of_not_lt lt)]
  case values =>
    exact exact.map fun a mem =>
      (weigh_congr fun _ h => decided a mem _ (inMeasure _ (List.mem_map_of_mem h))).symm

/-- The placement variables in this order, and each gate in use right after its last input. -/
def withGates (M : Model) (read : List Literal) (along : List Nat) : List Nat :=
  let gates := gatesUnder M read
  let place := gates.foldl (init := Std.HashMap.ofList along.zipIdx) fun place v =>
    let inputs := (gateOf M v).elim [] (·.literals)
    place.insert v (inputs.foldl (fun last l => max last (place.getD l.var 0)) 0)
  (along ++ gates).mergeSort (place.getD · 0 ≤ place.getD · 0)

/-- The model's tally, with the placement variables in this order. -/
def tally (onlyBest : Bool) {rows : List Threshold} (wf : M.WellFormed) (same : Equivalent M rows)
    (measure : Terms) (along : List Nat) : Option { t : Tally // t.Counts onlyBest M measure } :=
  let read := measure.map (·.2) ++ rows.flatMap (·.literals)
  let order := withGates M read along
  let all := order.flatMap (definition M) ++ rows
  if covers : Covers M read order then
    match onlyBest with
    | true => (tallyRows .greatest order covers.distinct all measure).map fun t =>
      ⟨_, counts_of_exact wf same covers (Algebra.greatest_exact t.2)⟩
    | false => (tallyRows .whole order covers.distinct all measure).map fun t =>
      ⟨_, counts_of_exact wf same covers (Algebra.whole_exact t.2)⟩
  else none

end Boardproof.Sweep
