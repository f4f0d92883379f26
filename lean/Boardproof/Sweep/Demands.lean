import Std.Data.HashSet
import Boardproof.Sweep.Machine
/-!
# Rows as bits of one number

Once some variables are decided, a row leaves a *demand* on the others. A state has one bit for each
demand that some assignments leave and others do not, whichever rows it comes from. For example, "at
most one of x, y, z" always leaves "at most one of y, z", and x sets a bit for "neither y nor z".
-/

namespace Boardproof.Sweep.Demands

variable {a : Assignment} {d e : Threshold} {v s t i : Nat}

def nothing : Threshold := ⟨[], 0⟩

def impossible (d : Threshold) : Bool := totalWeight d.terms < d.least

theorem not_impossible (h : d.Holds a) : impossible d = false :=
  decide_eq_false (Nat.not_lt.2 (Nat.le_trans h (weigh_le ..)))

/-- `e` demands no more than `d`, of at least its terms. -/
def implies (d e : Threshold) : Bool := e.least ≤ d.least && d.terms.isSublist e.terms

theorem holds_of_implies (h : implies d e) (holds : d.Holds a) : e.Holds a := by
  simp only [implies, Bool.and_eq_true, decide_eq_true_eq, List.isSublist_iff_sublist] at h
  refine Nat.le_trans h.1 (Nat.le_trans holds ?_)
  have among := h.2
  generalize d.terms = fewer, e.terms = more at among
  induction among <;> simp only [weigh_cons, weigh_nil] <;> omega

/-- What the demand leaves when the terms of `v` weigh so much. -/
def reduced (v gained : Nat) (d : Threshold) : Threshold :=
  let rest := past v d.terms
  ⟨rest, roundDown (totalWeight rest) (lastWeight rest) (d.least - gained)⟩

/-- What the demand leaves when `v` has this value. -/
def residue (v : Nat) (value : Bool) (d : Threshold) : Threshold :=
  if startsWith v d then reduced v (gain v value d.terms) d else d

/-- The less that it can leave. -/
def lenient (v : Nat) (d : Threshold) : Threshold :=
  if startsWith v d then reduced v (max (gain v false d.terms) (gain v true d.terms)) d else d

theorem residue_holds : (residue v (a v) d).Holds a ↔ d.Holds a := by
  have := weigh_eq_gain (a := a) v d.terms
  unfold residue
  split
  · simp only [reduced, Threshold.Holds, roundDown_le]; omega
  · rfl

theorem lenient_holds (h : d.Holds a) : (lenient v d).Holds a := by
  have := weigh_eq_gain (a := a) v d.terms
  unfold lenient
  split
  · simp only [reduced, Threshold.Holds, roundDown_le] at h ⊢
    cases value : a v <;> rw [value] at this <;> omega
  · exact h

/-! ## What a state means -/

structure Layout where
  /-- The rows that have not begun, in the order in which they do. -/
  waiting : List Threshold
  /-- What every state demands. -/
  always : List Threshold
  /-- What each bit demands if it is set. -/
  bits : Array Threshold
  /-- Those of the bits' demands that the last variable has brought. It bears only on speed. -/
  fresh : List Threshold := []

def Met (bits : Array Threshold) (state : Nat) (a : Assignment) : Prop :=
  ∀ i (h : i < bits.size), state.testBit i → bits[i].Holds a

theorem met_or {bits : Array Threshold} : Met bits (s ||| t) a ↔ Met bits s a ∧ Met bits t a := by
  simp only [Met, Nat.testBit_or]
  grind

def Layout.Met (l : Layout) (state : Nat) (a : Assignment) : Prop :=
  (∀ d ∈ l.waiting, d.Holds a) ∧ (∀ d ∈ l.always, d.Holds a) ∧ Demands.Met l.bits state a

/-- The bits that pass a test. -/
@[specialize] def maskOf (bits : Array Threshold) (test : Nat → Threshold → Bool) : Nat :=
  bits.size.fold (fun i h mask => if test i bits[i] then mask ||| 2 ^ i else mask) 0

theorem testBit_maskOf {bits : Array Threshold} {test : Nat → Threshold → Bool} :
    (maskOf bits test).testBit i ↔ ∃ h : i < bits.size, test i bits[i] := by
  suffices ∀ n (f : ∀ j, j < n → Bool),
      (n.fold (fun j h mask => if f j h then mask ||| 2 ^ j else mask) 0).testBit i ↔
        ∃ h : i < n, f i h from this _ fun j h => test j bits[j]
  intro n f
  induction n with
  | zero => simp
  | succ n ih =>
    have := ih fun j h => f j (by omega)
    rw [Nat.fold_succ]
    split <;> simp only [Nat.testBit_or, Nat.testBit_two_pow, Bool.or_eq_true, this] <;> grind

/-- The bits that a demand sets. The weaker ones too, so that equal demands are equal states. -/
def Layout.mask (l : Layout) (d : Threshold) : Nat :=
  maskOf l.bits fun _ e => e.least ≠ 0 && implies d e

/-- Every state meets this demand, or none does. -/
def settled (always : List Threshold) (d : Threshold) : Bool :=
  d.least = 0 || impossible d || always.any (implies · d)

def Layout.expresses (l : Layout) (d : Threshold) : Bool := l.bits.contains d || settled l.always d

theorem Layout.met_mask {l : Layout} (h : d.Holds a) : Demands.Met l.bits (l.mask d) a := by
  intro i _ set
  obtain ⟨_, test⟩ := testBit_maskOf.1 set
  exact holds_of_implies (Bool.and_eq_true_iff.1 test).2 h

theorem Layout.holds_of_mask {l : Layout} (expresses : l.expresses d) (possible : ¬impossible d)
    (always : ∀ e ∈ l.always, e.Holds a) (met : Demands.Met l.bits (l.mask d) a) : d.Holds a := by
  by_cases zero : d.least = 0
  · simp [Threshold.Holds, zero]
  obtain mem | ⟨e, mem, stronger⟩ : d ∈ l.bits ∨ ∃ e ∈ l.always, implies e d := by
    simpa [Layout.expresses, settled, zero, possible] using expresses
  · obtain ⟨i, lt, rfl⟩ := Array.getElem_of_mem mem
    exact met i lt (testBit_maskOf.2 ⟨lt, by simp [implies, zero]⟩)
  · exact holds_of_implies stronger (always e mem)

/-! ## Moves -/

structure Move where
  allowed : Bool
  /-- The bits that forbid this value, those that stay as they are, and those that it sets. -/
  forbidden : Nat
  kept : Nat
  set : Nat
  /-- A bit, and those that are set if it was. -/
  copies : List (Nat × Nat)

/-- The bits that the move leaves alone, in the states that survive it. An impossible demand implies
every other, so it would seem to set them all. -/
def Move.steady (m : Move) : Nat :=
  let copies := m.copies.filter fun (source, _) => source &&& m.forbidden = 0
  let written := if m.allowed then copies.foldl (· ||| ·.2) m.set else 0
  m.kept ^^^ (m.kept &&& written)

def copy (old : Nat) : List (Nat × Nat) → Nat → Nat
  | [], new => new
  | (source, target) :: rest, new =>
    copy old rest (if old &&& source = 0 then new else new ||| target)

@[inline] def next (m : Move) (state : Nat) : Option Nat :=
  if m.allowed ∧ state &&& m.forbidden = 0 then
    some (copy state m.copies (state &&& m.kept ||| m.set))
  else none

/-- The bit `i`, which demanded `d`, comes to demand what that leaves, and need set no other bit. -/
def Layout.stays (after : Layout) (residue : Threshold → Threshold) (i : Nat) (d : Threshold) :
    Bool :=
  after.bits[i]? = some (residue d) &&
    if residue d = d then !after.fresh.any (implies d) else after.mask (residue d) = 2 ^ i

/-- `new` is what the rows that every state demands have just left. -/
def move (bits : Array Threshold) (after : Layout) (residue : Threshold → Threshold)
    (new : List Threshold) : Move :=
  let stays := after.stays residue
  { allowed := !new.any impossible
    forbidden := maskOf bits fun _ d => impossible (residue d)
    kept := maskOf bits stays
    set := (new.map after.mask).foldr (· ||| ·) 0
    copies := ((bits.toList.zipIdx.filter fun (d, i) => !stays i d).map fun (d, i) =>
      (2 ^ i, after.mask (residue d))).filter (·.2 ≠ 0) }

theorem and_eq_zero : s &&& t = 0 ↔ ∀ i, s.testBit i → ¬t.testBit i := by
  simp [Nat.eq_iff_testBit_eq]

theorem met_copy {bits : Array Threshold} {copies : List (Nat × Nat)} :
    Met bits (copy s copies t) a ↔
      Met bits t a ∧ ∀ pair ∈ copies, s &&& pair.1 ≠ 0 → Met bits pair.2 a := by
  fun_induction copy s copies t with
  | case1 => simp
  | case2 source target rest new ih =>
    rw [ih, List.forall_mem_cons]
    split <;> simp [*, met_or, and_assoc]

theorem met_foldr {bits : Array Threshold} {masks : List Nat} :
    Met bits (masks.foldr (· ||| ·) 0) a ↔ ∀ mask ∈ masks, Met bits mask a := by
  induction masks with
  | nil => simp [Met]
  | cons _ _ ih => simp [met_or, ih]

section
variable {bits : Array Threshold} {after : Layout} {f : Threshold → Threshold}
  {new : List Threshold}

/-- What the state and the new demands ask for. -/
def Left (bits : Array Threshold) (f : Threshold → Threshold) (new : List Threshold) (state : Nat)
    (a : Assignment) : Prop :=
  (∀ d ∈ new, d.Holds a) ∧ ∀ i (h : i < bits.size), state.testBit i → (f bits[i]).Holds a

theorem next_of_left (left : Left bits f new s a) :
    ∃ t, next (move bits after f new) s = some t ∧ Met after.bits t a := by
  have allowed : !new.any impossible := by simpa using fun d mem => not_impossible (left.1 d mem)
  have clear : s &&& maskOf bits (fun _ d => impossible (f d)) = 0 :=
    and_eq_zero.2 fun i set forbidden => by
      obtain ⟨lt, test⟩ := testBit_maskOf.1 forbidden
      simp [not_impossible (left.2 i lt set)] at test
  refine ⟨_, if_pos ⟨allowed, clear⟩, ?_⟩
  dsimp only [move]
  refine met_copy.2 ⟨met_or.2 ⟨fun i _ set => ?_, met_foldr.2 ?_⟩, fun pair mem set => ?_⟩
  · rw [Nat.testBit_and, Bool.and_eq_true] at set
    obtain ⟨lt, stays⟩ := testBit_maskOf.1 set.2
    have same := of_decide_eq_true (Bool.and_eq_true_iff.1 stays).1
    exact (Array.getElem?_eq_some_iff.1 same).2 ▸ left.2 i lt set.1
  · exact List.forall_mem_map.2 fun d mem => after.met_mask (left.1 d mem)
  · obtain ⟨⟨d, i⟩, listed, rfl⟩ := List.mem_map.1 (List.mem_filter.1 mem).1
    obtain ⟨lt, rfl⟩ : ∃ lt : i < bits.size, bits[i] = d := Array.getElem?_eq_some_iff.1 <|
      Array.getElem?_toList ▸ List.mem_zipIdx_iff_getElem?.1 (List.mem_filter.1 listed).1
    exact after.met_mask (left.2 i lt (by simpa [and_eq_zero, Nat.testBit_two_pow] using set))

theorem left_of_next (expresses : ∀ d ∈ new ++ bits.toList.map f, after.expresses d)
    (found : next (move bits after f new) s = some t) (always : ∀ e ∈ after.always, e.Holds a)
    (met : Met after.bits t a) : Left bits f new s a := by
  obtain ⟨⟨allowed, clear⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 found
  dsimp only [move] at allowed clear met
  obtain ⟨met, copied⟩ := met_copy.1 met
  obtain ⟨kept, set⟩ := met_or.1 met
  refine ⟨fun d mem => ?_, fun i lt was => ?_⟩
  · exact after.holds_of_mask (expresses d (by simp [mem])) (by simp_all) always
      (met_foldr.1 set _ (List.mem_map_of_mem mem))
  by_cases stays : (maskOf bits (after.stays f)).testBit i
  · obtain ⟨_, test⟩ := testBit_maskOf.1 stays
    obtain ⟨lt, same⟩ := Array.getElem?_eq_some_iff.1
      (of_decide_eq_true (Bool.and_eq_true_iff.1 test).1)
    exact same ▸ kept i lt (by simp [was, stays])
  refine after.holds_of_mask (expresses _ (List.mem_append_right _ (List.mem_map_of_mem (by simp))))
    (fun h => and_eq_zero.1 clear i was (testBit_maskOf.2 ⟨lt, h⟩)) always ?_
  by_cases zero : after.mask (f bits[i]) = 0
  · simp [zero, Met]
  refine copied (2 ^ i, _) (List.mem_filter.2 ⟨List.mem_map.2 ⟨(bits[i], i), ?_, rfl⟩,
    decide_eq_true zero⟩)
    (by simpa [and_eq_zero, Nat.testBit_two_pow])
  refine List.mem_filter.2 ⟨List.mem_zipIdx_iff_getElem?.2 (by simp), ?_⟩
  exact Bool.not_eq_true' _ ▸ Bool.eq_false_iff.2 fun h => stays (testBit_maskOf.2 ⟨lt, h⟩)

end

/-! ## The machine -/

/-- Give each demand a bit, if possible the one that it comes from. The result is checked. -/
def assignBits (v : Nat) (bits : Array Threshold) (always new : List Threshold) :
    Array Threshold := Id.run do
  let mut after := bits.map fun d => if startsWith v d then nothing else d
  let mut homeless := new
  for (d, i) in bits.zipIdx do
    if startsWith v d then
      for left in [residue v false d, residue v true d] do
        if after[i]! != nothing then homeless := left :: homeless
        else if !settled always left && !after.contains left then after := after.set! i left
  for d in homeless do
    unless settled always d || after.contains d do
      after := (after.idxOf? nothing).elim (after.push d) (after.set! · d)
  return after

def plan (rows : Std.HashSet Threshold) (l : Layout) (v : Nat) : Option (Layout × (Bool → Move)) :=
  let active := l.waiting.takeWhile (startsWith v) ++ l.always
  let new (value : Bool) := (active.filter (startsWith v)).map (residue v value)
  let left (value : Bool) := new value ++ l.bits.toList.map (residue v value)
  -- A demand that is itself a row of the model needs no bit.
  let anyway := (left false ++ left true).filter rows.contains
  let always := (active.map (lenient v)).filter (·.least ≠ 0)
  let always := always ++ anyway.eraseDups.filter (· ∉ always)
  let bits := assignBits v l.bits always (new false ++ new true)
  let fresh := (bits.toList.zipIdx.filter fun (d, i) => l.bits[i]? ≠ some d).map (·.1)
  let after : Layout := ⟨l.waiting.dropWhile (startsWith v), always, bits, fresh⟩
  if ∀ value, (left value).all after.expresses then
    some (after, fun value => move l.bits after (residue v value) (new value))
  else none

/-- The rows are in the order in which they begin, and so are the terms of each. -/
def machine {given : Assignment → Prop} (rows : List Threshold) :
    Machine next Layout given fun a => ∀ row ∈ rows, row.Holds a where
  first := ⟨rows, [], #[], []⟩
  start := 0
  plan := plan (.ofList rows)
  done l := l.waiting.isEmpty && l.always.isEmpty && l.bits.all (·.least = 0)
  Tracks a l state := (∀ row ∈ rows, row.Holds a) ↔ l.Met state a
  tracks_start a _ := by simp [Layout.Met, Met]
  tracks_done done tracks := tracks.2 (by simp_all [Layout.Met, Met, Threshold.Holds])
  tracks_next {a l v after moves state} planned tracks := by
    obtain ⟨expresses, same⟩ := Option.ite_none_right_eq_some.1 planned
    obtain ⟨layout, rfl⟩ := Prod.mk.inj (Option.some.inj same)
    rw [layout] at expresses ⊢
    have waiting : after.waiting = l.waiting.dropWhile (startsWith v) := layout ▸ rfl
    generalize actives : l.waiting.takeWhile (startsWith v) ++ l.always = active at *
    have split : l.Met state a ↔ (∀ d ∈ after.waiting, d.Holds a) ∧ (∀ d ∈ active, d.Holds a) ∧
        Met l.bits state a := by
      rw [Layout.Met, waiting, ← actives]
      conv => lhs; rw [← List.takeWhile_append_dropWhile (p := startsWith v) (l := l.waiting)]
      simp only [List.forall_mem_append]
      grind only
    have left : Left l.bits (residue v (a v)) ((active.filter (startsWith v)).map (residue v (a v)))
        state a ↔ (∀ d ∈ active, startsWith v d → d.Holds a) ∧ Met l.bits state a := by
      simp only [Left, Met, List.forall_mem_map, residue_holds, List.mem_filter, and_imp]
    by_cases goal : ∀ row ∈ rows, row.Holds a
    · obtain ⟨later, hold, met⟩ := split.1 (tracks.1 goal)
      obtain ⟨t, found, met⟩ := next_of_left (after := after) (left.2 ⟨fun d h _ => hold d h, met⟩)
      rw [found]
      refine iff_of_true goal ⟨later, fun d mem => ?_, met⟩
      rw [← layout] at mem
      obtain mem | mem := List.mem_append.1 mem
      · obtain ⟨e, was, rfl⟩ := List.mem_map.1 (List.mem_filter.1 mem).1
        exact lenient_holds (hold e was)
      · have row := (List.mem_filter.1 (List.mem_eraseDups.1 (List.mem_filter.1 mem).1)).2
        exact goal d (by simpa using row)
    cases found : next _ state
    · exact goal
    refine iff_of_false goal fun ⟨later, always, met⟩ => goal (tracks.2 (split.2 ?_))
    obtain ⟨touched, met⟩ :=
      left.1 (left_of_next (List.all_eq_true.1 (expresses (a v))) found always met)
    refine ⟨later, fun d mem => if h : startsWith v d then touched d mem h else ?_, met⟩
    by_cases zero : d.least = 0
    · simp [Threshold.Holds, zero]
    refine always d (layout ▸ List.mem_append_left _ (List.mem_filter.2 ⟨?_, by simpa⟩))
    exact List.mem_map.2 ⟨d, mem, if_neg h⟩

end Boardproof.Sweep.Demands
