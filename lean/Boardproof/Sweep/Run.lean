import Std.Data.HashMap
import Boardproof.Endings.Unfolding
import Boardproof.Proof.Distinct
import Boardproof.Sweep.Counters
import Boardproof.Sweep.Demands
import Boardproof.Sweep.Frontiers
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

/-- If this were inlined, the compiled code would parse its digits at each use. -/
@[noinline] def prime : Nat := 0x1FFFFFFFFFFFFF55

@[inline] def scatter (multiplier : UInt64) (n : Nat) : UInt64 :=
  let mixed := (if n < prime then n else n % prime).toUInt64 * multiplier
  (mixed ^^^ mixed >>> 29) * multiplier

def hashBits (bits : Nat) : UInt64 := scatter 0x9E3779B97F4A7C15 bits

/-- Take up to eight steps at once, while the bits that they leave alone still tell states apart. -/
def byBits {K μ : Type} (bits : K → Nat) (move : μ → Demands.Move) : Sharding K μ :=
  fun steps states =>
    let sample := states.map bits
    let steady (s : Step μ) := (move s.off.move).steady &&& (move s.on.move).steady
    let masks := ((steps.take 8).map steady).scanl (· &&& ·) (sample.foldl (· ||| ·) 0) |>.tail
    let varied (mask : Nat) :=
      sample.length ≤ 4 * (Std.HashSet.ofList (sample.map (· &&& mask))).size
    let more := (masks.tail.takeWhile varied).length
    let mask := masks.getD more 0
    (more, fun state => scatter 0xD6E8FEB86659FD93 (bits state &&& mask))

/-- Whether the row can leave too many demands for each to have a bit. -/
def isWide (row : Threshold) : Bool :=
  let (total, last) := (totalWeight row.terms, lastWeight row.terms)
  let spare := if row.least ≤ last then total - last + 1 - row.least else total - row.least
  6 < min row.least (spare + 1)

/-- `t` is the tally by the measure of the assignments to these variables that meet the goal. -/
def Tallies (onlyBest : Bool) (order : List Nat) (measure : Terms) (goal : Assignment → Prop)
    (t : Tally) : Prop :=
  ∃ all : List Assignment, all.Nodup ∧ (∀ a, a ∈ all ↔ (∀ v, v ∉ order → a v = false) ∧ goal a) ∧
    t.Exact onlyBest all (weigh · measure)

section
variable {S K μ L : Type} (A : Algebra S) (faithful : A.Faithful) (distinct : order.Nodup)

@[inline] def runMachine [DecidableEq K] {next : μ → K → Option K} {goal : Assignment → Prop}
    (hash : K → UInt64) (sharding : Sharding K μ) (m : Machine next L (fun _ => True) goal)
    (measure : Terms) : Option { t // Tallies A.onlyBest order measure goal t } :=
  let places := Std.HashMap.ofList order.zipIdx
  let inOrder := measure.mergeSort (places[·.2.var]! ≤ places[·.2.var]!)
  match planned : m.steps m.first inOrder order with
  | none => none
  | some steps =>
    some ⟨sweep A next hash sharding steps.length steps [(Table.empty 1 0).push 0 m.start 0 1], by
      obtain ⟨rfl, spec⟩ := Machine.steps_spec planned
      refine ⟨(assignments (steps.map Step.var)).filter (accepts next · steps m.start),
        (nodup_assignments distinct).filter _, fun a => ?_, faithful.exact ?_⟩
      · rw [List.mem_filter, mem_assignments, (spec a).2 _ (m.tracks_start a trivial)]
      simp only [sweep_eq, A.sum_cons, A.sum_nil, A.add_empty, Table.sum_push, Table.sum_empty,
        worth_eq A next distinct, (spec _).1, inOrder, weigh_mergeSort, A.raise_single,
        Nat.zero_add]⟩

def Meets (rows : List Threshold) (graphs : List (List Event)) (a : Assignment) : Prop :=
  (∀ row ∈ rows, row.Holds a) ∧ ∀ events ∈ graphs, OneCluster (happened events a)

/-- The machines for the wide rows and for each connection. `given` is that the `narrow` rows
hold. -/
def others (narrow wide : List Threshold) (time : Event → Nat) : (graphs : List (List Event)) →
    AnyMachine (fun a => ∀ row ∈ narrow, row.Holds a) (Meets wide graphs)
  | [] => ⟨hash, (Counters.machine wide).cast (by simp [Meets])⟩
  | events :: graphs =>
    let m := (others narrow wide time graphs).and
      ⟨hash, Frontiers.packedMachine narrow (events.mergeSort (time · ≤ time ·))⟩
    have same (a) : Meets wide graphs a ∧
        OneCluster (happened (events.mergeSort (time · ≤ time ·)) a) ↔
        Meets wide (events :: graphs) a := by
      rw [oneCluster_perm (other := happened events a) (by simp [happened])]
      simp only [Meets, List.forall_mem_cons]
      grind only
    { m with machine := m.machine.cast same }

def tallyRows (rows : List Threshold) (graphs : List (List Event)) (measure : Terms) :
    Option { t // Tallies A.onlyBest order measure (Meets rows graphs) t } :=
  if broken : rows.any Demands.impossible then
    some ⟨[], [], .nil, fun a => iff_of_false nofun fun h => by
      obtain ⟨row, mem, impossible⟩ := List.any_eq_true.1 broken
      simp [Demands.not_impossible (h.2.1 row mem)] at impossible, fun _ _ => rfl⟩
  else
  let places := Std.HashMap.ofList order.zipIdx
  let place (l : Literal) := places[l.var]!
  let start (row : Threshold) := row.terms.head?.elim 0 (place ·.2)
  let inOrder (row : Threshold) := { row with terms := row.terms.mergeSort (place ·.2 ≤ place ·.2) }
  let sorted := ((rows.filter (·.least ≠ 0)).map inOrder).mergeSort (start · ≤ start ·)
  have same (a : Assignment) : (∀ row ∈ sorted, row.Holds a) ↔ ∀ row ∈ rows, row.Holds a := by
    simp only [sorted, List.mem_mergeSort, List.forall_mem_map, List.mem_filter, Threshold.Holds,
      inOrder, weigh_mergeSort]
    grind
  if plain : graphs.isEmpty ∧ !sorted.any isWide then
    let m := (Demands.machine sorted).cast fun a => by
      simp [Meets, same, List.isEmpty_iff.1 plain.1]
    runMachine A faithful distinct hashBits (byBits id id) m measure
  else
    let narrow := sorted.filter (!isWide ·)
    let rest := others narrow (sorted.filter isWide) (·.literals.foldl (max · <| place ·) 0) graphs
    have := rest.equal
    let m := ((Demands.machine narrow).and rest.machine fun _ _ h => h).cast fun a => by
      rw [Meets, Meets, ← and_assoc, ← same]
      simp only [narrow, List.mem_filter, and_imp, ← forall_and]
      exact and_congr_left' (forall_congr' fun row => by cases isWide row <;> simp)
    let hash state := (hashBits state.1 ^^^ rest.hash state.2) * 0xD6E8FEB86659FD93
    runMachine A faithful distinct hash (byBits (·.1) (·.1)) m measure

end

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

def graphsOf (M : Model) (rows : List Threshold) : List (List Event) :=
  M.connections.map fun c =>
    let found := ((List.range c.nodes.size).map (holders M rows c)).toArray
    eventsOf c (found.getD · [])

theorem graphsOf_iff {rows : List Threshold} (gates : M.GatesHold a)
    (hold : ∀ row ∈ rows, row.Holds a) :
    (∀ events ∈ graphsOf M rows, OneCluster (happened events a)) ↔
      ∀ c ∈ M.connections, c.Holds a := by
  rw [graphsOf, List.forall_mem_map]
  refine forall_congr' fun c => imp_congr_right fun _ => oneCluster_eventsOf fun i => ?_
  by_cases lt : i < c.nodes.size
  · simpa [lt] using holders_iff (c := c) (i := i) gates hold
  · simp [lt, Connection.Present]

def readBy (rows : List Threshold) (graphs : List (List Event)) : List Literal :=
  rows.flatMap (·.literals) ++ graphs.flatMap (·.flatMap (·.literals))

theorem meets_of_same {rows : List Threshold} {graphs : List (List Event)} {b : Assignment}
    (same : ∀ l ∈ readBy rows graphs, a l.var = b l.var) :
    Meets rows graphs a ↔ Meets rows graphs b := by
  simp only [readBy, List.forall_mem_append, List.forall_mem_flatMap] at same
  refine and_congr (forall_congr' fun row => forall_congr' fun h =>
    Threshold.holds_of_same (same.1 row h))
    (forall_congr' fun events => forall_congr' fun h => ?_)
  rw [happened, List.filter_congr (q := (·.happens b)) fun e mem => ?_, happened]
  rw [Bool.eq_iff_iff]
  simp +contextual [Event.happens, Literal.value, same.2 events h e mem]

/-- The assignments that the sweep counts stand for the model's solutions, one for each. -/
theorem Tallies.counts {rows : List Threshold} {graphs : List (List Event)} {measure : Terms}
    {onlyBest : Bool} {t : Tally} (wf : M.WellFormed)
    (same : ∀ a, M.GatesHold a → (Meets rows graphs a ↔ M.SatisfiedBy a))
    (covers : Covers M (measure.map (·.2) ++ readBy rows graphs) order)
    (tallies : Tallies onlyBest order measure
      (Meets (order.flatMap (definition M) ++ rows) graphs) t) :
    t.Counts onlyBest M measure := by
  obtain ⟨all, distinct, listed, exact⟩ := tallies
  have mem_all (a) : a ∈ all ↔ (∀ v, v ∉ order → a v = false) ∧
      (∀ v ∈ order, ∀ gate, gateOf M v = some gate → (a v ↔ gate.Holds a)) ∧
          Meets rows graphs a := by
    simp only [listed, Meets, List.forall_mem_append, List.forall_mem_flatMap, definition_holds,
      and_assoc]
  have inputs (v) (mem : v ∈ order) (le : M.placements ≤ v) :
      ∃ gate, gateOf M v = some gate ∧ ∀ l ∈ gate.literals, l.var ∈ order := by
    simpa [Option.any_eq_true] using covers.gates v mem le
  obtain ⟨inMeasure, inRows⟩ := List.forall_mem_append.1 covers.read
  let spots := restrict (· < M.placements)
  -- An assignment that the sweep counts is decided by its placement variables.
  have decided (a) (mem : a ∈ all) : ∀ v ∈ order, a v = extend M (spots a) v := by
    refine eq_extend wf (fun v inside le => ?_) fun v lt => by simp [spots, restrict, lt]
    obtain ⟨gate, found, closed⟩ := inputs v inside le
    exact ⟨gate, found, closed, ((mem_all a).1 mem).2.1 v inside gate found⟩
  refine ⟨all.map spots, ?distinct, fun x => ⟨?sound, ?complete⟩, ?values⟩
  case distinct =>
    refine List.pairwise_map.2 (distinct.imp_of_mem fun {a b} ha hb differ same => differ ?_)
    funext v
    by_cases inside : v ∈ order
    · rw [decided a ha v inside, decided b hb v inside, same]
    · rw [((mem_all a).1 ha).1 v inside, ((mem_all b).1 hb).1 v inside]
  case sound =>
    intro image
    obtain ⟨a, mem, rfl⟩ := List.mem_map.1 image
    have ⟨agree, gates⟩ := extend_spec wf (spots a)
    exact ⟨fun v le => by simp [spots, restrict, Nat.not_lt.2 le], _, agree, (same _ gates).1 <|
      (meets_of_same fun l h => decided a mem _ (inRows l h)).1 ((mem_all a).1 mem).2.2⟩
  case complete =>
    intro ⟨beyond, b, agree, sat⟩
    have kept (v) (h : v ∈ order) : restrict (· ∈ order) b v = b v := by simp [restrict, h]
    refine List.mem_map.2 ⟨restrict (· ∈ order) b, (mem_all _).2 ⟨?_, ?_, ?_⟩, funext fun v => ?_⟩
    · simp +contextual [restrict]
    · intro v inside gate found
      obtain ⟨_, again, closed⟩ :=
        inputs v inside (Nat.le_of_not_lt (Option.ite_none_left_eq_some.1 found).1)
      cases found.symm.trans again
      rw [kept v inside, Threshold.holds_of_same fun l h => kept _ (closed l h),
        gateOf_holds sat.gates found]
    · exact (meets_of_same fun l h => kept _ (inRows l h)).2 ((same b sat.gates).2 sat)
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
  let graphs := graphsOf M rows
  let read := measure.map (·.2) ++ readBy rows graphs
  let order := withGates M read along
  let all := order.flatMap (definition M) ++ rows
  have says (a) (gates : M.GatesHold a) : Meets rows graphs a ↔ M.SatisfiedBy a :=
    ⟨fun ⟨hold, joined⟩ => have connections := (graphsOf_iff gates hold).1 joined
        ⟨gates, (same a gates connections).1 hold, connections⟩,
      fun sat => have hold := (same a gates sat.connections).2 sat.rows
        ⟨hold, (graphsOf_iff gates hold).2 sat.connections⟩⟩
  if covers : Covers M read order then
    match onlyBest with
    | true => (tallyRows .greatest Algebra.greatest_faithful covers.distinct all graphs measure).map
      fun ⟨t, tallies⟩ => ⟨t, tallies.counts wf says covers⟩
    | false => (tallyRows .whole Algebra.whole_faithful covers.distinct all graphs measure).map
      fun ⟨t, tallies⟩ => ⟨t, tallies.counts wf says covers⟩
  else none

/-- Whether no solution of the other rows reaches this one. Its left side is swept as a measure,
which keeps it out of the states. -/
def outOfReach (wf : M.WellFormed) (row : Threshold) (along : List Nat) :
    Option (Confirmed (row ∈ M.rows → ∀ x, ¬M.Solution x)) := do
  let rest : Model := { M with rows := M.rows.filter (· ≠ row) }
  have wf' : rest.WellFormed := { wf with rows := fun t h => wf.rows t (List.mem_filter.1 h).1 }
  let ⟨t, counts⟩ ← tally true wf' (fun _ gates _ => unfolded_iff gates) row.terms along
  if short : ∀ entry ∈ t, entry.1 < row.least then
    return ⟨fun mem x solution => by
      obtain ⟨all, -, listed, exact⟩ := counts
      have ⟨beyond, hold, connections⟩ := (solution_iff wf).1 solution
      exact exact.unreached (fun entry h => Nat.lt_of_lt_of_le (short entry h) (hold row mem))
        ((listed x).2 ((solution_iff wf').2
          ⟨beyond, fun t h => hold t (List.mem_filter.1 h).1, connections⟩))⟩
  else none

end Boardproof.Sweep
