/-!
# Sets of small numbers, as lists of machine words

A `Nat` above 63 bits lives on the heap and has no quick count of its ones. The search spends most
of its time in `Bits.common`, which allocates nothing.
-/

namespace Boardproof.Search

inductive Bits where
  | empty
  | cons (word : UInt64) (rest : Bits)
  deriving DecidableEq, Hashable, Inhabited

namespace Bits

variable {i j n first : Nat} {word : UInt64} {rest : Bits} {list : List Nat}

def bit (word : UInt64) (i : Nat) : Bool := word.toNat.testBit i

def has : Bits → Nat → Bool
  | empty, _ => false
  | cons word rest, i => if i < 64 then (word >>> i.toUInt64) &&& 1 != 0 else rest.has (i - 64)

private theorem shift_eq_bit (word : UInt64) (h : i < 64) :
    ((word >>> i.toUInt64) &&& 1 != 0) = bit word i := by
  have small : i % 64 = i := by omega
  rw [Bool.eq_iff_iff]
  simp [bit, Nat.testBit, ← UInt64.toNat_inj, small]

@[simp] theorem has_empty : empty.has i = false := rfl

theorem has_cons : (cons word rest).has i = if i < 64 then bit word i else rest.has (i - 64) := by
  rw [has]
  split
  · exact shift_eq_bit word ‹_›
  · rfl

/-! ## Operations -/

def inter : Bits → Bits → Bits
  | cons v s, cons w t => cons (v &&& w) (s.inter t)
  | _, _ => empty

def union : Bits → Bits → Bits
  | cons v s, cons w t => cons (v ||| w) (s.union t)
  | s, empty | empty, s => s

def diff : Bits → Bits → Bits
  | cons v s, cons w t => cons (v ^^^ (v &&& w)) (s.diff t)
  | s, _ => s

def insert (s : Bits) (i : Nat) : Bits :=
  match s with
  | empty => if i < 64 then cons (1 <<< i.toUInt64) empty else cons 0 (empty.insert (i - 64))
  | cons w s => if i < 64 then cons (w ||| 1 <<< i.toUInt64) s else cons w (s.insert (i - 64))
termination_by i

def erase : Bits → Nat → Bits
  | empty, _ => empty
  | cons w s, i =>
    if i < 64 then cons (w ^^^ (w &&& 1 <<< i.toUInt64)) s else cons w (s.erase (i - 64))

def ofList (list : List Nat) : Bits := list.foldl insert empty

def isEmpty : Bits → Bool
  | empty => true
  | cons word rest => word == 0 && rest.isEmpty

@[simp] theorem has_inter {s t : Bits} : (s.inter t).has i = (s.has i && t.has i) := by
  induction s generalizing t i <;> cases t <;> simp [inter, has_cons, bit]
  split <;> simp [*]

@[simp] theorem has_union {s t : Bits} : (s.union t).has i = (s.has i || t.has i) := by
  induction s generalizing t i <;> cases t <;> simp [union, has_cons, bit]
  split <;> simp [*]

@[simp] theorem has_diff {s t : Bits} : (s.diff t).has i = (s.has i && !t.has i) := by
  induction s generalizing t i with
  | empty => simp [diff]
  | cons v s ih =>
    cases t <;> simp [diff, has_cons, bit, ih]
    split
    · cases v.toNat.testBit i <;> simp
    · rfl

private theorem bit_single (h : i < 64) : bit ((1 : UInt64) <<< i.toUInt64) j = decide (j = i) := by
  have small : i % 64 = i := by omega
  have fits : 2 ^ i < 2 ^ 64 := Nat.pow_lt_pow_right (by decide) h
  have : (1 <<< i.toUInt64 : UInt64).toNat = 2 ^ i := by
    simp [small, Nat.one_shiftLeft, Nat.mod_eq_of_lt fits]
  simp only [bit, this, Nat.testBit_two_pow, eq_comm]

@[simp] theorem has_insert {s : Bits} : (s.insert i).has j = (decide (j = i) || s.has j) := by
  have bit_or (v w : UInt64) (j) : bit (v ||| w) j = (bit v j || bit w j) := by simp [bit]
  have bit_zero (j) : bit 0 j = false := by simp [bit]
  fun_induction insert s i generalizing j <;>
    simp only [has_cons, has_empty, bit_single, *] <;> grind

@[simp] theorem has_erase {s : Bits} : (s.erase i).has j = (s.has j && !decide (j = i)) := by
  have bit_diff (v w : UInt64) (j) : bit (v ^^^ (v &&& w)) j = (bit v j && !bit w j) := by
    cases h : v.toNat.testBit j <;> simp [bit, h]
  fun_induction erase s i generalizing j <;>
    simp only [has_cons, has_empty, bit_single, *] <;> grind

@[simp] theorem has_ofList : (ofList list).has i = decide (i ∈ list) := by
  suffices ∀ s : Bits, (list.foldl insert s).has i = (decide (i ∈ list) || s.has i) by
    simp [ofList, this]
  induction list <;> simp [*, Bool.or_left_comm, Bool.or_assoc]

theorem has_of_isEmpty {s : Bits} (h : s.isEmpty) : s.has i = false := by
  induction s generalizing i <;> simp_all [isEmpty, has_cons, bit]

theorem isEmpty_iff {s : Bits} : s.isEmpty ↔ ∀ i, s.has i = false := by
  refine ⟨fun h _ => has_of_isEmpty h, fun none => ?_⟩
  induction s with
  | empty => rfl
  | cons word rest ih =>
    have zero : word.toNat = 0 := Nat.eq_of_testBit_eq fun i => by
      by_cases h : i < 64
      · simpa [has_cons, bit, h] using none i
      · simpa using Nat.testBit_lt_two_pow <|
          Nat.lt_of_lt_of_le word.toNat_lt (Nat.pow_le_pow_right (by decide) (Nat.le_of_not_lt h))
    simpa [isEmpty, ← UInt64.toNat_inj, zero] using ih fun i => by
      simpa [has_cons, show ¬i + 64 < 64 by omega] using none (i + 64)

/-! ## The members, in increasing order -/

/-- The ones of each byte, highest first. It is opaque, lest a proof compute it. -/
private opaque byteTable : {table : Array (List Nat) //
    ∀ i < 2 ^ 8, table.getD i [] = ((List.range 8).filter i.testBit).reverse} :=
  ⟨.ofFn (n := 2 ^ 8) fun i => ((List.range 8).filter i.val.testBit).reverse,
    fun _ h => by rw [Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, dif_pos h]; rfl⟩

@[specialize] private def foldWord {β : Type} (f : Nat → β → β) (word : UInt64) (first : Nat) :
    (bytes : Nat) → β → β
  | 0, later => later
  | n + 1, later => foldWord f word first n <|
    (byteTable.val.getD (word >>> (8 * n).toUInt64).toUInt8.toNat []).foldl
      (fun later i => f (first + (8 * n + i)) later) later

private theorem foldWord_eq {β : Type} {f : Nat → β → β} {later : β} (h : n ≤ 8) :
    foldWord f word first n later =
      (((List.range (8 * n)).filter (bit word)).map (first + ·)).foldr f later := by
  induction n generalizing later with
  | zero => rfl
  | succ n ih =>
    have byte : (List.range 8).filter (word >>> (8 * n).toUInt64).toUInt8.toNat.testBit =
        (List.range 8).filter (bit word ∘ (8 * n + ·)) := List.filter_congr fun i hi => by
      rw [UInt64.toNat_toUInt8, Nat.testBit_mod_two_pow, UInt64.toNat_shiftRight]
      have : (8 * n).toUInt64.toNat % 64 = 8 * n := by rw [UInt64.toNat_ofNat']; omega
      simp only [this, List.mem_range.1 hi, Nat.testBit_shiftRight]
      rfl
    rw [foldWord, ih (by omega), byteTable.property _ (UInt8.toNat_lt _), byte, Nat.mul_succ,
      List.range_add, List.foldl_reverse, List.filter_append, List.map_append, List.foldr_append,
      List.filter_map, List.map_map, List.foldr_map (l := List.filter _ (List.range 8))]
    rfl

@[specialize] private def foldFrom {β : Type} (f : Nat → β → β) (start : β) (first : Nat) : Bits → β
  | empty => start
  | cons word rest =>
    let later := foldFrom f start (first + 64) rest
    if word = 0 then later else foldWord f word first 8 later

private theorem foldFrom_cons {β : Type} {f : Nat → β → β} {start : β} :
    foldFrom f start first (cons word rest) =
      (((List.range 64).filter (bit word)).map (first + ·)).foldr f
          (foldFrom f start (first + 64) rest) := by
  rw [foldFrom]
  split
  · rw [List.filter_eq_nil_iff.2 (by simp [*, bit])]; rfl
  · exact foldWord_eq (Nat.le_refl _)

private def membersFrom (first : Nat) (s : Bits) : List Nat := foldFrom .cons [] first s

private theorem membersFrom_empty : membersFrom first empty = [] := rfl

private theorem membersFrom_cons : membersFrom first (cons word rest) =
    ((List.range 64).filter (bit word)).map (first + ·) ++ membersFrom (first + 64) rest :=
  foldFrom_cons.trans List.foldr_cons_eq_append'

private theorem mem_membersFrom {s : Bits} :
    i ∈ membersFrom first s ↔ first ≤ i ∧ s.has (i - first) := by
  induction s generalizing first with
  | empty => simp [membersFrom_empty]
  | cons word rest ih =>
    simp only [membersFrom_cons, has_cons, List.mem_append, ih, List.mem_map, List.mem_filter,
      List.mem_range, Nat.sub_sub]
    constructor
    · grind
    · split
      · exact fun h => .inl ⟨i - first, ⟨‹_›, h.2⟩, by omega⟩
      · exact fun h => .inr ⟨by omega, h.2⟩

def members (s : Bits) : List Nat := membersFrom 0 s

@[simp] theorem mem_members {s : Bits} : i ∈ s.members ↔ s.has i := by
  simp [members, mem_membersFrom]

theorem nodup_members (s : Bits) : s.members.Nodup := by
  unfold members
  generalize 0 = first
  induction s generalizing first with
  | empty => exact .nil
  | cons word rest ih =>
    rw [membersFrom_cons, List.nodup_append]
    refine ⟨(List.nodup_range.filter _).map _ (by omega), ih _, ?_⟩
    simp only [List.forall_mem_map, List.mem_filter, List.mem_range, mem_membersFrom]
    omega

/-- A fold over the members, from the greatest, that makes no list of them. -/
@[inline] def foldr {β : Type} (s : Bits) (f : Nat → β → β) (start : β) : β := foldFrom f start 0 s

theorem foldr_eq {β : Type} {s : Bits} {f : Nat → β → β} {start : β} :
    s.foldr f start = s.members.foldr f start := by
  unfold foldr members
  generalize 0 = first
  induction s generalizing first with
  | empty => rfl
  | cons word rest ih => rw [foldFrom_cons, ih, membersFrom_cons, List.foldr_append]

@[inline] def filter (s : Bits) (test : Nat → Bool) : Bits :=
  s.foldr (fun i kept => if test i then kept.insert i else kept) empty

@[simp] theorem has_filter {s : Bits} {test : Nat → Bool} :
    (s.filter test).has i = (s.has i && test i) := by
  rw [filter, foldr_eq, Bool.eq_iff_iff, Bool.and_eq_true, ← mem_members (s := s)]
  induction s.members <;> grind [has_insert, has_empty]

/-! ## Counting -/

private def tabulate (size : Nat) (f : Nat → UInt8) : ByteArray := ⟨Array.ofFn (n := size) (f ·)⟩

private theorem get_tabulate {f : Nat → UInt8} (h : i < n) : (tabulate n f).get! i = f i := by
  simp [tabulate, ByteArray.get!, h]

/-- How many ones each number of 16 bits has. It is opaque, lest a proof compute it. -/
private opaque onesTable :
    {table : ByteArray // ∀ i < 2 ^ 16, table.get! i =
      ((List.range 16).countP i.testBit).toUInt8} :=
  ⟨tabulate (2 ^ 16) fun i => ((List.range 16).countP i.testBit).toUInt8, fun _ => get_tabulate⟩

@[inline] private def onesOf16 (word : UInt64) : Nat :=
  (onesTable.val.get! word.toUInt16.toNat).toNat

private theorem onesOf16_eq : onesOf16 word = (List.range 16).countP (bit word) := by
  have few (p : Nat → Bool) : (List.range 16).countP p < 2 ^ 8 :=
    Nat.lt_of_le_of_lt List.countP_le_length (by simp)
  rw [onesOf16, onesTable.property _ (UInt16.toNat_lt _), UInt8.toNat_ofNat_of_lt' (few _)]
  refine List.countP_congr fun i hi => ?_
  simp only [UInt64.toNat_toUInt16, Nat.testBit_mod_two_pow, List.mem_range.1 hi, bit, decide_true,
    Bool.true_and]

@[inline] private def ones (word : UInt64) : Nat :=
  onesOf16 word + onesOf16 (word >>> 16) + onesOf16 (word >>> 32) + onesOf16 (word >>> 48)

private theorem ones_eq : ones word = (List.range 64).countP (bit word) := by
  have shifted (n : UInt64) : bit (word >>> n) = bit word ∘ (n.toNat % 64 + ·) := by
    funext i
    simp [bit]
  rw [show 64 = 16 + 16 + 16 + 16 from rfl]
  simp only [List.range_add, List.countP_append, List.countP_map, ones, onesOf16_eq, shifted]
  rfl

/-- The size of the intersection, added to `sum`. -/
def common (s t : Bits) (sum : Nat := 0) : Nat :=
  match s, t with
  | cons v s, cons w t => s.common t (sum + ones (v &&& w))
  | _, _ => sum

def size (s : Bits) : Nat := s.common s

/-- How many members have a property. Proofs speak of this, and programs of `common`. -/
def count (s : Bits) (p : Nat → Bool) : Nat := s.members.countP p

theorem countP_le_countP {l m : List Nat} {p q : Nat → Bool} (distinct : l.Nodup)
    (h : ∀ i ∈ l, p i → i ∈ m ∧ q i) : l.countP p ≤ m.countP q := by
  simp only [List.countP_eq_length_filter]
  exact List.Nodup.length_le_of_subset (distinct.filter p) fun i => by simpa using h i

theorem count_le {s t : Bits} {p q : Nat → Bool} (h : ∀ i, s.has i → p i → t.has i ∧ q i) :
    s.count p ≤ t.count q :=
  countP_le_countP s.nodup_members (by simpa using h)

theorem count_congr {s t : Bits} {p q : Nat → Bool} (h : ∀ i, s.has i ∧ p i ↔ t.has i ∧ q i) :
    s.count p = t.count q :=
  Nat.le_antisymm (count_le fun i a b => (h i).1 ⟨a, b⟩) (count_le fun i a b => (h i).2 ⟨a, b⟩)

theorem count_pos {s : Bits} {p : Nat → Bool} : 0 < s.count p ↔ ∃ i, s.has i ∧ p i := by
  simp [count]

theorem eq_of_count_le_one {s : Bits} {p : Nat → Bool} (one : s.count p ≤ 1) (hi : s.has i)
    (pi : p i) (hj : s.has j) (pj : p j) : i = j := by
  refine Decidable.byContradiction fun differ => ?_
  have two : [i, j].countP p ≤ s.count p := countP_le_countP (by simpa) (by simp [*])
  simp only [List.countP_cons, pi, pj, if_true] at two
  omega

theorem count_split (s : Bits) (p q : Nat → Bool) :
    s.count p = s.count (fun i => p i && q i) + s.count (fun i => p i && !q i) := by
  simpa [count, List.countP_filter] using List.countP_eq_countP_filter_add s.members p q

theorem count_insert {s : Bits} (new : s.has i = false) (p : Nat → Bool) :
    (s.insert i).count p = s.count p + if p i then 1 else 0 := by
  rw [count, count, ← List.countP_cons]
  have distinct : (i :: s.members).Nodup := List.nodup_cons.2 ⟨by simpa, s.nodup_members⟩
  exact Nat.le_antisymm (countP_le_countP (nodup_members _) (by simp +contextual))
    (countP_le_countP distinct (by simp +contextual))

theorem count_eq_zero {s : Bits} {p : Nat → Bool} : s.count p = 0 ↔ ∀ i, s.has i → ¬p i := by
  simp [count]

theorem common_eq (s t : Bits) : s.common t = s.count t.has := by
  have (first sum : Nat) : s.common t sum = sum + (membersFrom first (s.inter t)).length := by
    induction s generalizing t first sum with
    | empty => simp [common, inter, membersFrom_empty]
    | cons v s ih =>
      cases t with
      | empty => simp [common, inter, membersFrom_empty]
      | cons w t =>
        simp [common, inter, membersFrom_cons, ih t (first + 64), ones_eq, Nat.add_assoc,
          List.countP_eq_length_filter]
  rw [this 0, Nat.zero_add, count_congr (s := s) (t := s.inter t) (q := fun _ => true) (by simp)]
  simp [count, members]

theorem common_insert {s t : Bits} (new : t.has i = false) :
    s.common (t.insert i) = s.common t + if s.has i then 1 else 0 := by
  have swap (t : Bits) : s.common t = t.count s.has :=
    (common_eq s t).trans (count_congr fun _ => And.comm)
  rw [swap, swap, count_insert new]

theorem size_eq (s : Bits) : s.size = s.count fun _ => true :=
  (common_eq s s).trans (count_congr (by simp))

end Bits
end Boardproof.Search
