import Boardproof.Endings.Assignments
import Boardproof.Endings.Parallel
import Boardproof.Sweep.Algebra
import Boardproof.Sweep.Machine
/-!
# The table of a sweep

Partial assignments with one state have the same completions, so a table keeps one entry for them
all. Entries that fail to merge cost only time. So the table can be cut into *shards* in any way,
and each is taken through a few steps on its own: on any core, and within that core's cache. The cut
goes by bits that those steps leave alone, so that no merge is lost.
-/

namespace Boardproof.Sweep

open Ending

variable {S K μ : Type} (A : Algebra S) (next : μ → K → Option K)

/-! ## What an entry is worth -/

def Choice.worth (c : Choice μ) (later : K → S → S) (state : K) (e : S) : S :=
  (next c.move state).elim A.empty (later · (A.raise c.gain e))

/-- What the ways to reach a state come to, once they are completed in every way. -/
def worth : List (Step μ) → K → S → S
  | [], _, e => e
  | s :: rest, state, e =>
    A.add (s.off.worth A next (worth rest) state e) (s.on.worth A next (worth rest) state e)

theorem worth_add (steps : List (Step μ)) (state : K) (d e : S) :
    worth A next steps state (A.add d e) =
      A.add (worth A next steps state d) (worth A next steps state e) := by
  induction steps generalizing state d e with
  | nil => rfl
  | cons s rest ih =>
    have (c : Choice μ) : c.worth A next (worth A next rest) state (A.add d e) = A.add
        (c.worth A next (worth A next rest) state d)
            (c.worth A next (worth A next rest) state e) := by
      unfold Choice.worth
      cases next c.move state <;> simp [A.empty_add, A.raise_add, ih]
    simp only [worth, this]
    ac_rfl

theorem worth_eq {steps : List (Step μ)} (unique : (steps.map (·.var)).Nodup) (state : K) (e : S) :
    worth A next steps state e =
      A.sum ((assignments (steps.map (·.var))).filter (accepts next · steps state))
        fun a => A.raise (gains a steps) e := by
  induction steps generalizing state e with
  | nil => simp [worth, assignments, accepts, gains, A.raise_zero, A.add_empty]
  | cons s rest ih =>
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 unique
    have later (value a) : (∀ state, accepts next (assign s.var value a) rest state =
        accepts next a rest state) ∧ gains (assign s.var value a) rest = gains a rest := by
      clear ih distinct unique
      induction rest with
      | nil => exact ⟨fun _ => rfl, rfl⟩
      | cons t rest ih =>
        have ⟨same, gained⟩ := ih (by simp_all)
        have : t.choice (assign s.var value a) = t.choice a := by
          simp [Step.choice, assign, show t.var ≠ s.var from fun h => new (by simp [h])]
        simp_all [accepts, gains, funext same]
    have half (value : Bool) : (if value then s.on else s.off).worth A next (worth A next rest)
        state e = A.sum (((assignments (rest.map (·.var))).map (assign s.var value)).filter
          (accepts next · (s :: rest) state)) fun a => A.raise (gains a (s :: rest)) e := by
      have choice (a) : s.choice (assign s.var value a) = if value then s.on else s.off := by
        simp [Step.choice, assign]
      have gained (a) : gains a (s :: rest) = (s.choice a).gain + gains a rest := rfl
      rw [List.filter_map, A.sum_map, Choice.worth]
      simp only [Function.comp_def, accepts, choice, gained]
      cases next _ state
      · simp [List.filter_eq_nil_iff.2]
      · simp only [Option.elim, ih distinct, Option.any_some, later, A.raise_raise]
    rw [List.map_cons, assignments, List.filter_append, A.sum_append, ← half, ← half]
    rfl

/-! ## Tables -/

/-- Entry `i` says that a state is reached with a value in so many ways. The arrays are apart so
that small numbers need no memory of their own. -/
structure Table (K : Type) where
  states : Array K
  values : Array Nat
  ways : Array Nat
  /-- A hash table of the entries' numbers, from 1. What it says is checked. -/
  slots : Array Nat
  sizes : values.size = states.size ∧ ways.size = states.size

namespace Table

def empty (room slots : Nat) : Table K :=
  ⟨.emptyWithCapacity room, .emptyWithCapacity room, .emptyWithCapacity room, .replicate slots 0,
    by simp⟩

@[inline] def push (t : Table K) (slot : Nat) (state : K) (value ways : Nat) : Table K :=
  let ⟨states, values, allWays, slots, sizes⟩ := t
  let slots := slots.setIfInBounds slot (states.size + 1)
  ⟨states.push state, values.push value, allWays.push ways, slots, by simpa⟩

@[inline] def set (t : Table K) (i value ways : Nat) : Table K :=
  let ⟨states, values, allWays, slots, sizes⟩ := t
  ⟨states, values.setIfInBounds i value, allWays.setIfInBounds i ways, slots, by simpa⟩

@[inline] def fold {β : Type} (t : Table K) (f : K → Nat → Nat → β → β) (start : β) : β :=
  t.states.size.fold (fun i h => f t.states[i] (t.values.getD i 0) (t.ways.getD i 0)) start

/-- The sum of what the entries are worth. -/
def sum (t : Table K) (worth : K → S → S) : S :=
  A.sum (List.range t.states.size) fun i =>
    t.states[i]?.elim A.empty (worth · (A.single (t.values.getD i 0) (t.ways.getD i 0)))

variable {A} {t : Table K} {g : K → S → S} {state : K} {value ways : Nat}

@[simp] theorem sum_empty {room slots : Nat} : (empty room slots).sum A g = A.empty := rfl

theorem sum_push {slot : Nat} :
    (t.push slot state value ways).sum A g = A.add (g state (A.single value ways)) (t.sum A g) := by
  obtain ⟨states, values, allWays, slots, sizes⟩ := t
  simp only [sum, push, Array.size_push, List.range_succ, A.sum_append, A.sum_cons, A.sum_nil,
    A.add_empty, Array.getD_eq_getD_getElem?, Array.getElem?_push, sizes]
  rw [A.add_comm]
  exact congrArg _ (A.sum_congr fun i h => by simp [Nat.ne_of_lt (List.mem_range.1 h)])

theorem sum_set {i : Nat} {more : S} (found : t.states[i]? = some state)
    (adds : g state (A.single value ways) =
      A.add more (g state (A.single (t.values.getD i 0) (t.ways.getD i 0)))) :
    (t.set i value ways).sum A g = A.add more (t.sum A g) := by
  obtain ⟨states, values, allWays, slots, sizes⟩ := t
  have lt : i < states.size := (Array.getElem?_eq_some_iff.1 found).1
  refine A.sum_update lt ?_ fun j _ other => by simp [set, Ne.symm other]
  simp only [set, show states[i]? = _ from found, Option.elim, ← adds]
  simp [sizes, lt]

theorem sum_fold {β : Type} {f : K → Nat → Nat → β → β} {start : β} (total : β → S)
    (adds : ∀ state value ways b, total (f state value ways b) =
      A.add (g state (A.single value ways)) (total b)) :
    total (t.fold f start) = A.add (t.sum A g) (total start) := by
  suffices ∀ n (le : n ≤ t.states.size), total (n.fold (fun i h =>
      f (t.states[i]'(by omega)) (t.values.getD i 0) (t.ways.getD i 0)) start) =
      A.add (A.sum (List.range n) _) (total start) from this _ (Nat.le_refl _)
  intro n
  induction n with
  | zero => exact fun _ => (A.empty_add _).symm
  | succ n ih =>
    intro le
    rw [Nat.fold_succ, adds, ih (by omega), List.range_succ, A.sum_append, A.sum_cons, A.sum_nil,
      A.add_empty, Array.getElem?_eq_getElem le, Option.elim]
    ac_rfl

variable [DecidableEq K]

/-- Add ways to an entry, or make one. The search for it starts at `slot`. -/
@[specialize] def insert (onlyBest : Bool) (state : K) (value ways : Nat) (t : Table K)
    (slot : Nat) :
    (tries : Nat) → Table K
  | 0 => t.push slot state value ways
  | tries + 1 =>
    match t.slots.getD slot 0 with
    | 0 => t.push slot state value ways
    | i + 1 =>
      let old := t.values.getD i 0
      let same := if h : i < t.states.size then decide (t.states[i] = state) else false
      if same ∧ old = value then t.set i value (ways + t.ways.getD i 0)
      else if same ∧ onlyBest then if old < value then t.set i value ways else t
      else insert onlyBest state value ways t (slot + 1) tries

theorem sum_insert {slot tries : Nat}
    (additive : ∀ k d e, g k (A.add d e) = A.add (g k d) (g k e)) :
    (t.insert A.onlyBest state value ways slot tries).sum A g =
      A.add (g state (A.single value ways)) (t.sum A g) := by
  have found {i}
      (h : (if h : i < t.states.size then decide (t.states[i] = state) else false) = true) :
      t.states[i]? = some state := by grind
  fun_induction insert A.onlyBest state value ways t slot tries with
  | case1 | case2 => exact sum_push
  | case3 _ _ i _ old _ h => exact sum_set (found h.1) (by rw [← additive, A.single_add, ← h.2])
  | case4 _ _ i _ old _ _ h worse =>
    exact sum_set (found h.1) (by rw [← additive, A.add_comm, A.add_better h.2 _ _ _ _ worse])
  | case5 _ _ i _ old _ differ h better =>
    have lt := (Array.getElem?_eq_some_iff.1 (found h.1)).1
    refine A.sum_update lt ?_ fun _ _ _ => rfl
    rw [found h.1, Option.elim, ← additive, A.add_better h.2]
    have := mt (And.intro h.1) differ
    omega
  | case6 => assumption

end Table

/-! ## One step -/

variable [DecidableEq K] (hash : K → UInt64)

/-- A number below `size`, from the high bits of a hash. -/
@[inline] def scale (hash : UInt64) (size : Nat) : Nat :=
  (((hash >>> 32) * size.toUInt64) >>> 32).toNat

@[inline] def Choice.extend (c : Choice μ) (slots : Nat) (state : K) (value ways : Nat)
    (t : Table K) :
    Table K :=
  match next c.move state with
  | some state =>
    let value := value + c.gain
    let mixed := if A.onlyBest then hash state else hash state + value.toUInt64 * 0x9E3779B97F4A7C15
    t.insert A.onlyBest state value ways (scale mixed slots) slots
  | none => t

/-- One table from several. -/
@[specialize next hash] def Step.advance (s : Step μ) (tables : List (Table K)) : Table K :=
  let size := (tables.map (·.states.size)).sum
  let slots := 3 * size
  tables.foldl (init := .empty (size + size / 2) (slots + 64)) fun new old =>
    old.fold (start := new) fun state value ways new =>
      s.off.extend A next hash slots state value ways
        (s.on.extend A next hash slots state value ways new)

theorem Step.sum_advance (s : Step μ) (rest : List (Step μ)) (tables : List (Table K)) :
    (s.advance A next hash tables).sum A (worth A next rest) =
      A.sum tables (·.sum A (worth A next (s :: rest))) := by
  have one (c : Choice μ) (slots state value ways t) :
      (c.extend A next hash slots state value ways t).sum A (worth A next rest) =
      A.add (c.worth A next (worth A next rest) state (A.single value ways))
        (t.sum A (worth A next rest)) := by
    unfold Choice.extend Choice.worth
    cases next c.move state
    · exact (A.empty_add _).symm
    · exact A.raise_single .. ▸ Table.sum_insert (worth_add A next rest)
  refine (A.sum_foldl (g := (·.sum A (worth A next (s :: rest))))
    (Table.sum A · (worth A next rest)) fun new old => ?_).trans (A.add_empty _)
  exact Table.sum_fold (Table.sum A · (worth A next rest)) fun _ _ _ _ => by
    rw [one, one, worth, A.add_assoc]

/-! ## Shards -/

/-- Cut a table into `count` pieces, by a hash of the states. -/
def cut (count : Nat) (shardOf : K → UInt64) (t : Table K) : List (Table K) :=
  let room := t.states.size / count + 4
  let start : { pieces : Array (Table K) // 0 < pieces.size } :=
    ⟨.ofFn (n := count - 1 + 1) fun _ => .empty room 0, by simp⟩
  let pieces := t.fold (start := start) fun state value ways pieces =>
    ⟨pieces.1.modify (scale (shardOf state) count % pieces.1.size) (·.push 0 state value ways),
      by simpa using pieces.2⟩
  pieces.1.toList

/-- Put each piece on the pile that has its number. -/
def deal {α : Type} : List α → List (List α) → List (List α)
  | piece :: pieces, pile :: piles => (piece :: pile) :: deal pieces piles
  | pieces, [] => pieces.map ([·])
  | [], piles => piles

def regroup (count : Nat) (shardOf : K → UInt64) (shards : List (Table K)) :
    List (List (Table K)) :=
  if count ≤ 1 then [shards] else (mapParallel (cut count shardOf) shards).foldr deal []

omit [DecidableEq K] in
theorem sum_regroup {count : Nat} {shardOf : K → UInt64} {shards : List (Table K)} {g : K → S → S} :
    A.sum (regroup count shardOf shards) (A.sum · (·.sum A g)) = A.sum shards (·.sum A g) := by
  have cuts (t : Table K) : A.sum (cut count shardOf t) (·.sum A g) = t.sum A g := by
    refine (Table.sum_fold (A := A) (g := g) (fun pieces : {a : Array (Table K) // 0 < a.size} =>
      A.sum pieces.1.toList (·.sum A g)) fun _ _ _ pieces => ?_).trans ?_
    · rw [Array.toList_modify]
      exact A.sum_modify (Nat.mod_lt _ pieces.2) fun _ => Table.sum_push
    · rw [A.sum_eq_empty (by simp), A.add_empty]
  have deals (pieces : List (Table K)) (piles) : A.sum (deal pieces piles) (A.sum · (·.sum A g)) =
      A.add (A.sum pieces (·.sum A g)) (A.sum piles (A.sum · (·.sum A g))) := by
    fun_induction deal pieces piles with
    | case1 _ _ _ _ ih => simp only [A.sum_cons, ih]; ac_rfl
    | case2 pieces => simp [A.sum_map, A.add_empty]
    | case3 => exact (A.empty_add _).symm
  unfold regroup
  split
  · exact A.add_empty _
  · rw [mapParallel_eq]
    induction shards <;> simp_all

/-- From the steps ahead and some states: how many steps to take after the first, and a hash of what
they all leave alone. It bears only on speed. -/
abbrev Sharding (K μ : Type) := List (Step μ) → List K → Nat × (K → UInt64)

@[specialize next hash] def sweep (sharding : Sharding K μ) (total : Nat) :
    List (Step μ) → List (Table K) → Tally
  | [], shards =>
    shards.foldl (fun tally t => t.fold (fun _ value ways => ((value, ways) :: ·)) tally) []
  | first :: steps, shards =>
    let size := (shards.map (·.states.size)).sum
    let count := min (size / 8192) 512
    let sample (t : Table K) := (List.range 16).filterMap fun i => t.states[i * t.states.size / 16]?
    let plan := if count ≤ 1 then (0, hash) else sharding (first :: steps) (shards.flatMap sample)
    let after := mapParallel (items := regroup count plan.2 shards) fun pile =>
      let t := (steps.take plan.1).foldl (fun t s => s.advance A next hash [t])
        (first.advance A next hash pile)
      { t with slots := #[] }
    sweep sharding total (steps.drop plan.1) <|
      withProgress (1 < count) (total - steps.length - 1) total s!"steps, with {size} states" after
termination_by steps => steps.length

theorem sweep_eq {sharding : Sharding K μ} {total : Nat} (steps : List (Step μ))
    (shards : List (Table K)) : A.meaning (sweep A next hash sharding total steps shards) =
      A.sum shards (·.sum A (worth A next steps)) := by
  have several (block rest : List (Step μ)) (t : Table K) :
      (block.foldl (fun t s => s.advance A next hash [t]) t).sum A (worth A next rest) =
        t.sum A (worth A next (block ++ rest)) := by
    induction block generalizing t <;> simp_all [Step.sum_advance, A.add_empty]
  have slots (t : Table K) (g) : Table.sum A { t with slots := #[] } g = t.sum A g := rfl
  induction size : steps.length using Nat.strongRecOn generalizing steps shards with | _ _ ih
  cases steps <;> rw [sweep]
  · rw [A.sum_foldl (g := (Table.sum A · (worth A next []))) A.meaning]
    · exact A.add_empty _
    · exact fun _ _ => Table.sum_fold A.meaning fun _ _ _ _ => rfl
  refine (ih _ (by simp [← size]; omega) _ _ rfl).trans ?_
  simp only [withProgress_eq, mapParallel_eq, A.sum_map, slots, several, List.take_append_drop,
    Step.sum_advance]
  exact sum_regroup A

end Boardproof.Sweep
