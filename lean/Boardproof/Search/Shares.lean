import Boardproof.Endings.Assignments
import Boardproof.Search.Cases
import Boardproof.Search.Walk
/-!
# What the solutions under a node are worth

A leaf adds its weight to the share of its value. Where no rule tells the free spots apart, any `j`
of them do as well as any other `j`, so they are counted by binomials and not visited.
-/

namespace Boardproof.Search

open Ending

variable {t : Tables} {n : Node} {x : Assignment} {measure : Terms}

/-- A tally whose numbers are fractions. -/
abbrev Shares := List (Nat × Rat)

def Shares.amount (shares : Shares) (v : Nat) : Rat :=
  sumOver shares fun entry => if entry.1 = v then entry.2 else 0

def Shares.add (value : Nat) (share : Rat) : Shares → Shares
  | [] => [(value, share)]
  | (v, old) :: rest =>
    if v = value then (v, old + share) :: rest else (v, old) :: add value share rest

theorem Shares.amount_add {value v : Nat} {share : Rat} (shares : Shares) :
    (shares.add value share).amount v = (if value = v then share else 0) + shares.amount v := by
  fun_induction add value share shares <;>
    simp only [amount, sumOver_cons, sumOver_nil] at * <;> grind

/-- 1 for a placement whose measure is `v`, and otherwise 0. -/
def indicator (M : Model) (measure : Terms) (v : Nat) (x : Assignment) : Rat :=
  if valueOf M measure x == v then 1 else 0

/-- The share of `v` is what those of the solutions `found` that have this value are worth. -/
def Case.Accounts (c : Case) (M : Model) (measure : Terms) (v : Nat) (shares : Shares)
    (found : List Assignment) : Prop :=
  shares.amount v = sumOver found fun x => c.weight (·.count x) * indicator M measure v x

def Case.record (c : Case) (t : Tables) (meter : Meter) (n : Node) (shares : Shares) :
    Except Stop Shares :=
  match meter.value? n.chosen (n.barred t) with
  | some value => .ok (shares.add value (c.weight (·.common n.chosen)))
  | none => .error .confused

theorem Case.records (c : Case) (v : Nat) :
    Records t (c.Accounts t.model measure v) (c.record t (.of t.model measure)) := by
  intro n old new found valid leaf recorded h
  unfold record at recorded
  split at recorded <;> cases recorded
  rename_i value measured
  have : valueOf t.model measure n.chosen.has = value := Meter.value?_sound
    (extend_spec t.wellFormed _).2 (valid.known ((Node.under_iff_eq leaf).2 rfl)) measured
  simp only [Accounts, Shares.amount_add, sumOver_cons, indicator, this, Bits.common_eq] at h ⊢
  grind

/-! ## Binomials -/

def nextRow (before : Nat) : List Nat → List Nat
  | [] => [before]
  | ways :: row => (before + ways) :: nextRow ways row

def pascal : Nat → List Nat
  | 0 => [1]
  | size + 1 => nextRow 0 (pascal size)

/-- The sum of `row[i] * f (first + i)`. -/
def dot (f : Nat → Rat) (first : Nat) : List Nat → Rat
  | [] => 0
  | ways :: row => ways * f first + dot f (first + 1) row

theorem sum_subsets {spots : List Nat} (distinct : spots.Nodup) (f : Nat → Rat) (first : Nat) :
    (sumOver (assignments spots) fun y => f (first + spots.countP y)) =
      dot f first (pascal spots.length) := by
  have next (row : List Nat) (before first : Nat) : dot f first (nextRow before row) =
      before * f first + dot f first row + dot f (first + 1) row := by
    induction row generalizing before first <;> simp only [nextRow, dot, *] <;> grind
  induction spots generalizing first with
  | nil => simp [assignments, pascal, dot]
  | cons v spots ih =>
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    have others (value y) : spots.countP (assign v value y) = spots.countP y :=
      List.countP_congr fun u h => by simp [assign, show u ≠ v from fun same => new (same ▸ h)]
    rw [List.length_cons, pascal, next, ← ih distinct, ← ih distinct]
    simp [assignments, sumOver_append, sumOver_map, List.countP_cons, others, assign, Rat.zero_add,
      Nat.add_assoc, Nat.add_comm 1]

/-! ## Free spots that are all alike -/

namespace Node

/-- The set has all the free spots, or none. -/
def alike (n : Node) (s : Bits) : Bool := s.common n.free = 0 || (n.free.diff s).isEmpty

/-- The pieces in such a set, if `j` are to come. -/
def piecesIn (n : Node) (j : Nat) (s : Bits) : Nat :=
  s.common n.chosen + if s.common n.free = 0 then 0 else j

theorem Valid.count_alike {s : Bits} (valid : n.Valid t) (under : n.Under x) (alike : n.alike s) :
    s.count x = n.piecesIn (n.free.count x) s := by
  rw [valid.count_eq under, piecesIn]
  split
  next none =>
    rw [Bits.common_eq, Bits.count_eq_zero] at none
    rw [Bits.count_eq_zero.2 (by simpa +contextual using fun v h free => absurd free (none v h))]
  next some =>
    have all := Bits.isEmpty_iff.1 (by simpa [Node.alike, some] using alike)
    exact congrArg _ (Bits.count_congr fun v => by have := all v; simp_all)

/-- Whether `x` is a solution depends only on how many of the free spots it has. -/
def isLoose (n : Node) (t : Tables) : Bool :=
  n.unmet.isEmpty && n.truth t = .yes && t.needs.all (·.trigger.all (!n.free.has ·)) &&
    t.caps.all (n.alike ·.spots) &&
    t.counts.all fun need => need.trigger.isNone && n.alike need.options

def allows (n : Node) (caps : List Cap) (counts : List Need) (j : Nat) : Bool :=
  caps.all (fun cap => n.piecesIn j cap.spots ≤ cap.most) &&
    counts.all fun need => need.least ≤ n.piecesIn j need.options

theorem Valid.hold_iff_allows (valid : n.Valid t) (under : n.Under x) (loose : n.isLoose t) :
    t.Hold x ↔ n.allows (t.caps.filter (·.spots.common n.free ≠ 0)) t.counts (n.free.count x) := by
  simp only [isLoose, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, Array.all_eq_true,
    Option.isNone_iff_eq_none] at loose
  obtain ⟨⟨⟨⟨met, others⟩, triggers⟩, alike⟩, plain⟩ := loose
  have caps (cap) (mem : cap ∈ t.caps) := valid.count_alike under (alike cap mem)
  have counts (need) (mem : need ∈ t.counts) :
      need.Holds x ↔ need.least ≤ n.piecesIn (n.free.count x) need.options := by
    simp [Need.Holds, (plain need mem).1, valid.count_alike under (plain need mem).2]
  simp only [allows, Bool.and_eq_true, List.all_eq_true, List.mem_filter, decide_eq_true_eq]
  refine ⟨fun h => ⟨fun cap mem => caps cap mem.1 ▸ h.caps cap mem.1,
    fun need mem => (counts need mem).1 (h.counts need mem)⟩, fun h => ⟨fun v piece => ?_,
    fun cap mem => ?_, fun id lt triggered => ?_,
    fun need mem => (counts need mem).2 (h.2 need mem),
    (valid.truth_sound under).1 others⟩⟩
  · exact (under.free v piece).elim (valid.chosen v) (valid.free v · |>.1)
  · rw [Cap.Holds, caps cap mem]
    by_cases apart : cap.spots.common n.free = 0
    · simpa [piecesIn, apart] using (valid.caps cap mem).1
    · exact h.1 cap ⟨mem, apart⟩
  have closed : ¬(t.need id).isOpen n.chosen := fun isOpen => by
    simpa [Bits.has_of_isEmpty met] using (valid.unmet id).2 ⟨lt, isOpen⟩
  have bound : (t.need id).trigger.all (!n.free.has ·) := by
    simpa [Tables.need, lt] using triggers id lt
  have chosen : (t.need id).trigger.all n.chosen.has := by
    rw [Option.all_eq_true] at triggered bound ⊢
    exact fun v h => (under.free v (triggered v h)).resolve_right (by simpa using bound v h)
  rw [valid.count_eq under]
  exact Nat.le_add_right_of_le (by simpa [Need.isOpen, chosen] using closed)

/-- The placements under the node. -/
def completions (n : Node) : List Assignment :=
  (assignments n.free.members).map fun y v => n.chosen.has v || y v

theorem Valid.completions_spec (valid : n.Valid t) :
    n.completions.Nodup ∧ ∀ x, x ∈ n.completions ↔ n.Under x := by
  refine ⟨List.pairwise_map.2 ((nodup_assignments n.free.nodup_members).imp_of_mem ?_), fun x => ?_⟩
  · refine fun {y z} hy hz differ same => differ (funext fun v => ?_)
    have := And.intro (mem_assignments.1 hy v) (mem_assignments.1 hz v)
    have := And.intro (congrFun same v) (valid.free v)
    clear hy hz differ same
    grind [Bits.mem_members]
  simp only [completions, List.mem_map, mem_assignments, Bits.mem_members]
  constructor
  · rintro ⟨y, outside, rfl⟩
    exact ⟨by simp +contextual, fun v => by have := outside v; clear outside; grind⟩
  · refine fun under => ⟨fun v => x v && n.free.has v, by simp +contextual, funext fun v => ?_⟩
    have := And.intro (under.chosen v) (under.free v)
    cases piece : x v <;> simp_all

theorem Valid.sum_completions (valid : n.Valid t) (f : Nat → Rat) :
    (sumOver n.completions fun x => f (n.free.count x)) =
      dot f 0 (pascal n.free.members.length) := by
  rw [← sum_subsets n.free.nodup_members, completions, sumOver_map]
  exact sumOver_congr fun y _ => congrArg f <| (Nat.zero_add _).symm ▸
    Bits.count_congr fun v => and_congr_right fun free => by simp [(valid.free v free).2]

end Node

def Sum.valueWith (s : Sum) (pieces : Bits → Nat) : Nat :=
  (s.positive.map fun (w, spots) => w * pieces spots).sum +
    (s.negative.map fun (w, spots) => w * (spots.size - pieces spots)).sum

theorem Sum.valueWith_eq {s : Sum} {pieces : Bits → Nat} (plain : s.gates = [])
    (same : ∀ layer ∈ s.positive ++ s.negative, layer.2.count x = pieces layer.2) :
    s.weigh x true = s.valueWith pieces := by
  obtain ⟨positive, negative⟩ := List.forall_mem_append.1 same
  rw [weigh, plain, weigh_nil, Nat.add_zero, valueWith, Layers.weigh, Layers.weigh]
  congr 2 <;> refine List.map_congr_left fun layer mem => congrArg (layer.1 * ·) ?_
  · simpa using positive layer mem
  · have := layer.2.count_split (fun _ => true) x
    simp only [Bool.true_and, ← Bits.size_eq] at this
    simp only [← negative layer mem, Bool.bne_true]
    change _ = layer.2.size - layer.2.count fun i => x i
    omega

/-- Add what all the solutions under a node are worth, if its free spots are alike. `sum` is the
measure, which reads no gate, and `rows` remembers the rows of Pascal's triangle. -/
def Case.recordAll (c : Case) (t : Tables) (sum : Sum) (rows : Array (Thunk (List Nat))) (n : Node)
    (shares : Shares) : Option Shares :=
  if sum.gates = [] ∧ (sum.positive ++ sum.negative).all (n.alike ·.2) ∧ c.orbits.all n.alike ∧
      n.isLoose t then
    let caps := t.caps.filter (·.spots.common n.free ≠ 0)
    rows[n.free.size]?.map fun row => row.get.zipIdx.foldr (init := shares) fun (ways, j) shares =>
      if n.allows caps t.counts j then
        shares.add (sum.valueWith (n.piecesIn j)) (ways * c.weight (n.piecesIn j))
      else shares
  else none

def pascalRows (size : Nat) : Array (Thunk (List Nat)) :=
  .ofFn (n := size + 1) fun m => .mk fun _ => pascal m

theorem Case.recordAll_adds {c : Case} {size v : Nat} {old new : Shares}
    (plain : ∀ term ∈ measure, term.2.var < t.model.placements) (valid : n.Valid t)
    (ok : c.recordAll t (.of t.model.placements measure) (pascalRows size) n old = some new) :
    Adds t (c.Accounts t.model measure v) n.Under old new := by
  obtain ⟨⟨gates, layers, orbits, loose⟩, mapped⟩ := Option.ite_none_right_eq_some.1 ok
  obtain ⟨row, found, rfl⟩ := Option.map_eq_some_iff.1 mapped
  have isRow : row.get = pascal n.free.members.length := by
    obtain ⟨_, rfl⟩ := Array.getElem?_eq_some_iff.1 found
    simp [pascalRows, Thunk.get, Bits.size_eq, Bits.count]
  have ⟨nodup, mem⟩ := valid.completions_spec
  let allows := n.allows (t.caps.filter (·.spots.common n.free ≠ 0)) t.counts
  let value (j : Nat) := (Sum.of t.model.placements measure).valueWith (n.piecesIn j)
  let worth (j : Nat) : Rat := if allows j ∧ value j = v then c.weight (n.piecesIn j) else 0
  refine fun earlier h => ⟨n.completions.filter (allows <| n.free.count ·), ?_, nodup.filter _,
      fun x => by
    rw [List.mem_filter, mem, and_comm]
    exact and_congr_left fun under => (valid.hold_iff_allows under loose).symm⟩
  have each (x) (listed : x ∈ n.completions) : (if allows (n.free.count x) then
      c.weight (·.count x) * indicator t.model measure v x else 0) = worth (n.free.count x) := by
    have count {s} := valid.count_alike (s := s) ((mem x).1 listed)
    have measured : valueOf t.model measure x = value (n.free.count x) := by
      rw [valueOf, weigh_congr fun term h => (extend_spec t.wellFormed x).1 _ (plain term h),
        ← (Sum.weigh_of t.model.placements measure).1]
      exact Sum.valueWith_eq gates fun layer h => count (List.all_eq_true.1 layers layer h)
    rw [c.weight_congr fun s h => count (List.all_eq_true.1 orbits s h), indicator, measured]
    by_cases same : value (n.free.count x) = v <;> simp [worth, same]
  rw [Accounts, sumOver_append, ← h, sumOver_filter, sumOver_congr each, valid.sum_completions,
    ← isRow]
  suffices ∀ (row : List Nat) (first : Nat), Shares.amount ((row.zipIdx first).foldr (init := old)
      fun (ways, j) shares => if allows j then shares.add (value j) (ways * c.weight (n.piecesIn j))
        else shares) v = dot worth first row + old.amount v from this _ 0
  intro row
  induction row with
  | nil => exact fun _ => (Rat.zero_add _).symm
  | cons ways row ih =>
    intro j
    simp only [List.zipIdx_cons, List.foldr_cons, apply_ite (Shares.amount · v), Shares.amount_add,
      ih, dot]
    by_cases allowed : allows j <;> by_cases same : value j = v <;>
      simp [worth, allowed, same, Rat.add_assoc, Rat.zero_add]

end Boardproof.Search
