import Boardproof.Search.Node
/-! # Bounds: where the pieces to come can lie, and where one of them must -/

namespace Boardproof.Search

variable {x : Assignment} {v : Nat} {n : Node} {t : Tables}

/-! ## The last piece is in every open need -/

def inEveryNeed (t : Tables) (n : Node) : Bits :=
  n.unmet.foldr (start := n.free) fun id s =>
    if s.isEmpty then .empty else s.inter (t.need id).options

theorem has_inEveryNeed (fits : n.Fits t x) (last : n.room t ≤ 1) (free : n.free.has v)
    (piece : x v) : (inEveryNeed t n).has v := by
  rw [inEveryNeed, Bits.foldr_eq]
  refine List.foldrRecOn (motive := fun s : Bits => s.has v) _ _ free fun s ih id mem => ?_
  obtain ⟨u, option, free', piece'⟩ := fits.meets (Bits.mem_members.1 mem)
  cases Bits.eq_of_count_le_one (Nat.le_trans fits.toCome.2 last) free' piece' free piece
  rw [if_neg fun h => by simp [Bits.has_of_isEmpty h] at ih, Bits.has_inter, ih, option]
  rfl

/-! ## The pieces to come must meet all open needs between them -/

/-- How many of these needs a spot is in. -/
@[inline] def gain (t : Tables) (ids : Bits) (v : Nat) : Nat := ids.common (t.spot v).meets

theorem size_le_gains (ids : Bits) (pieces : List Nat)
    (met : ∀ id, ids.has id → ∃ v ∈ pieces, (t.spot v).meets.has id) :
    ids.size ≤ (pieces.map (gain t ids)).sum := by
  refine Nat.le_trans (m := ids.count fun id => pieces.any fun v => (t.spot v).meets.has id)
    (ids.size_eq ▸ Bits.count_le fun id h _ => ⟨h, by simpa using met id h⟩) ?_
  clear met
  induction pieces with
  | nil => simp [Bits.count]
  | cons v pieces ih =>
    rw [Bits.count_split _ _ (t.spot v).meets.has, List.map_cons, List.sum_cons, gain,
      Bits.common_eq]
    exact Nat.add_le_add (Bits.count_le (by simp +contextual))
      (Nat.le_trans (Bits.count_le (by simp only [List.any_cons]; grind)) ih)

def insertInOrder (new : Nat) : List Nat → List Nat
  | old :: rest => if old < new then old :: insertInOrder new rest else new :: old :: rest
  | [] => [new]

/-- At least the sum of the gains of any `k` of the spots. That is so for every `level`, and it is
exact for the `k`th greatest gain. -/
@[inline] def bestSum (k : Nat) (spots : Bits) (gain : Nat → Nat) : Nat :=
  let best := spots.foldr (start := List.replicate k 0) fun v best =>
    if best.headD (gain v) < gain v then insertInOrder (gain v) best.tail else best
  let level := best.headD 0
  spots.foldr (fun v sum => sum + (gain v - level)) (k * level)

theorem sum_le_bestSum {some : List Nat} {spots : Bits} {k : Nat} (gain : Nat → Nat)
    (among : some.Sublist spots.members) (few : some.length ≤ k) :
    (some.map gain).sum ≤ bestSum k spots gain := by
  unfold bestSum
  extract_lets _ level
  rw [Bits.foldr_eq]
  have : (some.map gain).sum + k * level ≤ some.length * level +
      spots.members.foldr (fun v sum => sum + (gain v - level)) (k * level) := by
    clear few
    generalize spots.members = all at among
    induction among <;>
      simp only [List.map, List.sum_cons, List.sum_nil, List.length, Nat.succ_mul, List.foldr] <;>
        omega
  have := Nat.mul_le_mul_right level few
  omega

theorem Node.Fits.size_le_gains (fits : n.Fits t x) :
    n.unmet.size ≤ ((n.free.members.filter x).map (gain t n.unmet)).sum :=
  Search.size_le_gains _ _ fun id unmet => by
    obtain ⟨u, option, free, piece⟩ := fits.meets unmet
    refine ⟨u, by simp [*], ?_⟩
    rw [Tables.spot_eq (fits.valid.free u free).1, Spot.of, Bits.has_ofList]
    exact decide_eq_true <|
      List.mem_filter.2 ⟨List.mem_range.2 ((fits.valid.unmet id).1 unmet).1, option⟩

/-- The gain of each free spot. -/
def gains (t : Tables) (n : Node) : Array Nat :=
  n.free.foldr (fun v gains => gains.setIfInBounds v (gain t n.unmet v)) (.replicate t.spots.size 0)

theorem getD_gains (valid : n.Valid t) (free : n.free.has v) :
    (gains t n).getD v 0 = gain t n.unmet v := by
  have lt : v < t.spots.size := by simpa [t.spots_eq] using (t.has_all v).1 (valid.free v free).1
  suffices (gains t n).size = t.spots.size ∧
      (v ∈ n.free.members → (gains t n)[v]? = gain t n.unmet v) by
    simp [this.2 (Bits.mem_members.2 free)]
  rw [gains, Bits.foldr_eq]
  induction n.free.members <;> grind

/-- The free spots that, with the best of the others, could meet as many needs as are open. And the
*leaders*, which meet at least an even share of them, as one of the pieces must. -/
def byGain (t : Tables) (n : Node) : Bits × Bits :=
  let gains := gains t n
  let (size, room) := (n.unmet.size, n.room t)
  let leaders := n.free.filter (size ≤ room * gains.getD · 0)
  let left := if leaders.isEmpty then 0 else size - bestSum (room - 1) n.free (gains.getD · 0)
  (if left = 0 then n.free else n.free.filter (left ≤ gains.getD · 0), leaders)

theorem has_byGain (fits : n.Fits t x) (free : n.free.has v) (piece : x v) :
    (byGain t n).1.has v := by
  let pieces := n.free.members.filter x
  have mem : v ∈ pieces := by simp [pieces, *]
  have all := fits.size_le_gains
  rw [← List.map_congr_left fun u h =>
    getD_gains fits.valid (Bits.mem_members.1 (List.mem_filter.1 h).1),
    ((List.perm_cons_erase mem).map _).sum_nat, List.map_cons, List.sum_cons] at all
  have others := sum_le_bestSum (k := n.room t - 1) ((gains t n).getD · 0)
    ((List.erase_sublist (a := v) (l := pieces)).trans List.filter_sublist) (by
      rw [List.length_erase_of_mem mem, ← List.countP_eq_length_filter]
      exact Nat.sub_le_sub_right fits.toCome.2 1)
  simp only [byGain]
  split
  · exact free
  split
  · exact free
  · rw [Bits.has_filter, free]
    exact decide_eq_true (by omega)

theorem exists_large (f : Nat → Nat) {l : List Nat} (some : l ≠ []) :
    ∃ v ∈ l, (l.map f).sum ≤ l.length * f v := by
  induction l with
  | nil => contradiction
  | cons u l ih =>
    by_cases only : l = []
    · simp [only]
    obtain ⟨v, mem, large⟩ := ih only
    simp only [List.map_cons, List.sum_cons, List.length_cons, Nat.succ_mul]
    obtain le | le := Nat.le_total (f u) (f v)
    · exact ⟨v, .tail _ mem, by omega⟩
    · exact ⟨u, .head _, by have := Nat.mul_le_mul_left l.length le; omega⟩

theorem Node.requires_free (unmet : n.unmet.isEmpty = false) : n.Requires t n.free := by
  intro x fits
  obtain ⟨id, isOpen⟩ : ∃ id, n.unmet.has id := by
    simpa [← Bool.not_eq_true, Bits.isEmpty_iff] using unmet
  exact (fits.meets isOpen).imp fun _ h => ⟨h.2.1, h.2⟩

theorem requires_leaders (unmet : n.unmet.isEmpty = false) : n.Requires t (byGain t n).2 := by
  intro x fits
  obtain ⟨u, free, -, piece⟩ := Node.requires_free unmet x fits
  obtain ⟨v, mem, large⟩ := exists_large (gain t n.unmet) (l := n.free.members.filter x)
    (List.ne_nil_of_mem (a := u) (by simp [*]))
  have ⟨listed, piece⟩ := List.mem_filter.1 mem
  have free := Bits.mem_members.1 listed
  refine ⟨v, ?_, free, piece⟩
  simp only [byGain, Bits.has_filter, free, getD_gains fits.valid free, Bool.true_and,
    decide_eq_true_eq]
  refine Nat.le_trans (Nat.le_trans fits.size_le_gains large) (Nat.mul_le_mul_right _ ?_)
  exact List.countP_eq_length_filter ▸ fits.toCome.2

/-! ## Spots that all clash with each other hold one piece at most -/

theorem Tables.Hold.eq_of_clash {u : Nat} (holds : t.Hold x) (first : x v) (second : x u)
    (clash : (t.spot v).clashes.has u) : u = v := by
  obtain ⟨cap, mem, one, hv, hu⟩ :=
    Spot.has_clashes.1 (Tables.spot_eq (holds.inside v first) ▸ clash)
  exact Bits.eq_of_count_le_one (Nat.le_trans (holds.caps cap mem) one) hu second hv first

/-- Take out the first spot that is `allowed`, then the next that clashes with it, and so on. -/
def withoutClique (t : Tables) (allowed : Bits) : List Nat → List Nat
  | [] => []
  | v :: rest =>
    if allowed.has v then withoutClique t (allowed.inter (t.spot v).clashes) rest
    else v :: withoutClique t allowed rest

theorem withoutClique_sublist (allowed : Bits) (spots : List Nat) :
    (withoutClique t allowed spots).Sublist spots := by
  fun_induction withoutClique t allowed spots
  · exact .slnil
  · exact .cons _ ‹_›
  · exact .cons_cons _ ‹_›

theorem countP_withoutClique (holds : t.Hold x) (allowed : Bits) {spots : List Nat}
    (distinct : spots.Nodup) : spots.countP x ≤ (withoutClique t allowed spots).countP x + 1 := by
  have same (allowed : Bits) (spots : List Nat) (h : ∀ v ∈ spots, allowed.has v → ¬x v) :
      (withoutClique t allowed spots).countP x = spots.countP x := by
    fun_induction withoutClique t allowed spots <;> simp_all [List.countP_cons]
  fun_induction withoutClique t allowed spots with
  | case1 => simp
  | case2 allowed v rest _ ih =>
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    by_cases piece : x v
    · rw [List.countP_cons_of_pos piece, same]
      · exact Nat.le_refl _
      · intro u mem clash other
        exact new (holds.eq_of_clash piece other (by simp_all) ▸ mem)
    · rw [List.countP_cons_of_neg piece]
      exact ih distinct
  | case3 allowed v rest _ ih =>
    have := ih (List.nodup_cons.1 distinct).2
    simp only [List.countP_cons]
    omega

def withoutCliques (t : Tables) (spots : List Nat) : Nat → List Nat
  | 0 => spots
  | k + 1 => withoutCliques t (withoutClique t t.all spots) k

/-- The free spots, taken in `order`, but for one clique fewer than there must be further pieces. -/
def outsideCliques (t : Tables) (order : List Nat) (n : Node) : Bits :=
  .ofList (withoutCliques t (order.filter n.free.has) (n.short t - 1))

theorem meets_outsideCliques {order : List Nat} (fits : n.Fits t x)
    (distinct : order.Nodup) (complete : ∀ v, x v → v ∈ order) (short : 0 < n.short t) :
    ∃ v, (outsideCliques t order n).has v ∧ n.free.has v ∧ x v := by
  have (k : Nat) (spots : List Nat) (distinct : spots.Nodup) (more : k < spots.countP x) :
      ∃ v ∈ withoutCliques t spots k, v ∈ spots ∧ x v := by
    induction k generalizing spots with
    | zero => exact (List.countP_pos_iff.1 more).imp fun v h => ⟨h.1, h⟩
    | succ k ih =>
      have fewer := withoutClique_sublist (t := t) t.all spots
      have := countP_withoutClique fits.holds t.all distinct
      obtain ⟨v, left, mem, piece⟩ := ih _ (distinct.sublist fewer) (by omega)
      exact ⟨v, left, fewer.subset mem, piece⟩
  have listed : n.free.count x ≤ (order.filter n.free.has).countP x :=
    Bits.countP_le_countP n.free.nodup_members (by simp +contextual [complete])
  obtain ⟨v, left, mem, piece⟩ :=
    this (n.short t - 1) _ (distinct.filter n.free.has) (by have := fits.toCome.1; omega)
  exact ⟨v, by simpa [outsideCliques] using left, (List.mem_filter.1 mem).2, piece⟩

end Boardproof.Search
