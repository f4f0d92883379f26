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
        (c.worth A next (worth A next rest) state d) (c.worth A next (worth A next rest) state e) := by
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

abbrev Entries (K : Type) := List (K × Tally)

def Entries.worth (entries : Entries K) (steps : List (Step μ)) : S :=
  A.sum entries fun entry => Sweep.worth A next steps entry.1 (A.meaning entry.2)

/-! ## Hash tables -/

abbrev Buckets (K : Type) := {buckets : Array (Entries K) // 0 < buckets.size}

def Buckets.empty (size : Nat) : Buckets K := ⟨.replicate (size + 1) [], by simp⟩

def Buckets.entries (b : Buckets K) : Entries K := b.val.foldr (· ++ ·) []

@[inline] def Buckets.modify (b : Buckets K) (hash : UInt64) (f : Entries K → Entries K) :
    Buckets K :=
  ⟨b.val.modify ((hash >>> 32).toNat % b.val.size) f, by simpa using b.property⟩

theorem Buckets.entries_eq (b : Buckets K) : b.entries = b.val.toList.flatten := by
  rw [entries, ← Array.foldr_toList]
  induction b.val.toList <;> simp_all

@[simp] theorem Buckets.entries_empty {size : Nat} : (empty size : Buckets K).entries = [] := by
  simp [entries_eq, empty]

theorem Buckets.sum_modify {g : K × Tally → S} {more : S} (b : Buckets K) (hash : UInt64)
    {f : Entries K → Entries K} (adds : ∀ l, A.sum (f l) g = A.add more (A.sum l g)) :
    A.sum (b.modify hash f).entries g = A.add more (A.sum b.entries g) := by
  have (l : List (Entries K)) (i : Nat) (h : i < l.length) :
      A.sum (l.modify i f).flatten g = A.add more (A.sum l.flatten g) := by
    induction l generalizing i with
    | nil => cases h
    | cons first l ih =>
      cases i with
      | zero => simp [A.sum_append, adds, A.add_assoc]
      | succ i =>
        simp only [List.modify_succ_cons, List.flatten_cons, A.sum_append, ih i (by simpa using h)]
        ac_rfl
  simp only [entries_eq, modify, Array.toList_modify]
  exact this _ _ (Nat.mod_lt _ b.property)

/-! ## One step -/

variable [DecidableEq K]

@[specialize] def insert (merge : Tally → Tally → Tally) (state : K) (t : Tally) :
    Entries K → Entries K
  | [] => [(state, t)]
  | (other, old) :: rest =>
    if other = state then (other, merge t old) :: rest
    else (other, old) :: insert merge state t rest

variable (hash : K → UInt64)

@[inline] def Choice.extend (c : Choice μ) (entry : K × Tally) (b : Buckets K) : Buckets K :=
  match next c.move entry.1 with
  | some state => b.modify (hash state) (insert A.merge state (entry.2.shift c.gain))
  | none => b

@[specialize next hash] def Step.advance (s : Step μ) (entries : Entries K) : Entries K :=
  Buckets.entries <| entries.foldl (init := .empty (2 * entries.length)) fun b entry =>
    s.off.extend A next hash entry (s.on.extend A next hash entry b)

theorem Step.worth_advance (s : Step μ) (rest : List (Step μ)) (entries : Entries K) :
    (s.advance A next hash entries).worth A next rest = entries.worth A next (s :: rest) := by
  have one (c : Choice μ) (entry b) : (c.extend A next hash entry b).entries.worth A next rest =
      A.add (c.worth A next (worth A next rest) entry.1 (A.meaning entry.2))
        (b.entries.worth A next rest) := by
    unfold Choice.extend Choice.worth
    cases next c.move entry.1
    · exact (A.empty_add _).symm
    refine b.sum_modify A _ fun l => ?_
    rw [← A.meaning_shift]
    fun_induction insert A.merge _ _ l with
    | case1 => rfl
    | case2 => simp [A.meaning_merge, worth_add, A.add_assoc]
    | case3 _ _ _ _ ih => simp only [Algebra.sum_cons, ih]; ac_rfl
  suffices ∀ b : Buckets K, (entries.foldl (init := b) fun b entry =>
      s.off.extend A next hash entry (s.on.extend A next hash entry b)).entries.worth A next rest =
      A.add (entries.worth A next (s :: rest)) (b.entries.worth A next rest) by
    rw [advance, this, Buckets.entries_empty]
    exact A.add_empty _
  induction entries with
  | nil => exact fun _ => (A.empty_add _).symm
  | cons entry entries ih =>
    intro b
    rw [List.foldl_cons, ih, one, one]
    simp only [Entries.worth, Algebra.sum_cons, worth]
    ac_rfl

/-! ## Shards -/

structure Shard (K : Type) where
  entries : Entries K
  size : Nat

/-- Cut the entries into `extra + 1` pieces, by a hash of their states. -/
def cut (extra : Nat) (by' : K → UInt64) (entries : Entries K) : List (Entries K) :=
  (entries.foldl (fun b entry => b.modify (by' entry.1) (entry :: ·)) (Buckets.empty extra)).val.toList

/-- Put each piece on the pile that has its number. -/
def deal : List (Entries K) → List (List (Entries K)) → List (List (Entries K))
  | piece :: pieces, pile :: piles => (piece :: pile) :: deal pieces piles
  | pieces, [] => pieces.map ([·])
  | [], piles => piles

def regroup (extra : Nat) (by' : K → UInt64) (shards : List (Shard K)) : List (List (Entries K)) :=
  if extra = 0 then [shards.map (·.entries)]
  else (mapParallel (cut extra by' ·.entries) shards).foldr deal []

omit [DecidableEq K] in
theorem sum_regroup {extra : Nat} {by' : K → UInt64} {shards : List (Shard K)} {g : K × Tally → S} :
    (A.sum (regroup extra by' shards) fun pile => A.sum pile.flatten g) =
      A.sum shards (A.sum ·.entries g) := by
  have cuts (entries : Entries K) : A.sum (cut extra by' entries).flatten g = A.sum entries g := by
    suffices ∀ b : Buckets K, A.sum (entries.foldl
        (fun b entry => b.modify (by' entry.1) (entry :: ·)) b).entries g =
        A.add (A.sum entries g) (A.sum b.entries g) by
      simp [cut, ← Buckets.entries_eq, this, A.add_empty]
    induction entries with
    | nil => exact fun _ => (A.empty_add _).symm
    | cons entry entries ih =>
      intro b
      rw [List.foldl_cons, ih, b.sum_modify A _ fun _ => A.sum_cons, A.sum_cons]
      ac_rfl
  have deals (pieces piles) : (A.sum (deal pieces piles) fun pile => A.sum pile.flatten g) =
      A.add (A.sum pieces.flatten g) (A.sum piles fun pile => A.sum pile.flatten g) := by
    fun_induction deal pieces piles with
    | case1 _ _ _ _ ih => simp only [A.sum_cons, ih, List.flatten_cons, A.sum_append]; ac_rfl
    | case2 pieces => induction pieces <;> simp_all [A.add_empty, A.sum_append]
    | case3 => exact (A.empty_add _).symm
  unfold regroup
  split
  · induction shards <;> simp_all [A.add_empty, A.sum_append]
  · rw [mapParallel_eq]
    induction shards <;> simp_all

/-- From the steps ahead and some entries: how many steps to take after the first, and a hash of what
they all leave alone. It bears only on speed. -/
abbrev Sharding (K μ : Type) := List (Step μ) → Entries K → Nat × (K → UInt64)

@[specialize next hash] def sweep (sharding : Sharding K μ) (total : Nat) (steps : List (Step μ))
    (shards : List (Shard K)) : Tally :=
  if steps = [] then (shards.flatMap (·.entries)).foldr (A.merge ·.2) [] else
  let size := (shards.map (·.size)).sum
  let extra := min (size / 8192) 1023
  let plan := if extra = 0 then (0, hash) else sharding steps (shards.flatMap (·.entries.take 16))
  let after := mapParallel (items := regroup extra plan.2 shards) fun pile =>
    let entries := (steps.take (plan.1 + 1)).foldl (fun e s => s.advance A next hash e) pile.flatten
    (⟨entries, entries.length⟩ : Shard K)
  sweep sharding total (steps.drop (plan.1 + 1)) <|
    withProgress (0 < extra) (total - steps.length) total s!"steps, with {size} states" after
termination_by steps.length
decreasing_by have := List.length_pos_iff.2 ‹_›; simp only [List.length_drop]; omega

theorem sweep_eq {sharding : Sharding K μ} {total : Nat} (steps : List (Step μ))
    (shards : List (Shard K)) : A.meaning (sweep A next hash sharding total steps shards) =
      A.sum shards (·.entries.worth A next steps) := by
  have several (block rest : List (Step μ)) (entries : Entries K) :
      (block.foldl (fun entries s => s.advance A next hash entries) entries).worth A next rest =
        entries.worth A next (block ++ rest) := by
    induction block generalizing entries <;> simp_all [Step.worth_advance]
  induction size : steps.length using Nat.strongRecOn generalizing steps shards with | _ _ ih
  rw [sweep]
  split
  next done =>
    have (entries : Entries K) : A.meaning (entries.foldr (A.merge ·.2) []) =
        entries.worth A next [] := by
      induction entries <;> simp_all [Entries.worth, worth, A.meaning_nil, A.meaning_merge]
    rw [this, done]
    induction shards <;> simp_all [Entries.worth, A.sum_append]
  next more =>
    have := List.length_pos_iff.2 more
    refine (ih _ (by simp only [List.length_drop]; omega) _ _ rfl).trans ?_
    simp only [withProgress_eq, mapParallel_eq, A.sum_map, several, List.take_append_drop]
    exact sum_regroup A

end Boardproof.Sweep
