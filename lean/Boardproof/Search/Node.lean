import Boardproof.Search.Tables
/-! # The nodes of the search -/

namespace Boardproof.Search

open Ending

variable {x : Assignment} {v : Nat} {t : Tables}

/-- It stands for the solutions that have all the `chosen` spots, and others only from `free`. -/
structure Node where
  chosen : Bits
  free : Bits
  /-- The numbers of the needs that are open. -/
  unmet : Bits
  size : Nat

/-- The need is in force, and the chosen spots do not meet it. -/
def Need.isOpen (need : Need) (chosen : Bits) : Bool :=
  need.trigger.all chosen.has && need.options.common chosen < need.least

namespace Node

variable {n : Node}

structure Under (n : Node) (x : Assignment) : Prop where
  chosen : ∀ v, n.chosen.has v → x v
  free : ∀ v, x v → n.chosen.has v ∨ n.free.has v

structure Valid (n : Node) (t : Tables) : Prop where
  chosen : ∀ v, n.chosen.has v → t.all.has v
  free : ∀ v, n.free.has v → t.all.has v ∧ n.chosen.has v = false
  size : n.size = t.all.common n.chosen
  unmet : ∀ id, n.unmet.has id ↔ id < t.needs.size ∧ (t.need id).isOpen n.chosen
  /-- No cap is broken, and a full one has no free spot. -/
  caps : ∀ cap ∈ t.caps, cap.spots.common n.chosen ≤ cap.most ∧
    ∀ v, n.free.has v → cap.spots.has v → cap.spots.common n.chosen < cap.most

/-- `x` is a solution that the node stands for. -/
structure Fits (n : Node) (t : Tables) (x : Assignment) : Prop where
  valid : n.Valid t
  holds : t.Hold x
  under : n.Under x

/-- The most further pieces, and the fewest. -/
@[inline] def room (n : Node) (t : Tables) : Nat := t.most - n.size
@[inline] def short (n : Node) (t : Tables) : Nat := t.fewest - n.size

/-- The pieces in a set are those chosen and those still to come. -/
theorem Valid.count_eq (valid : n.Valid t) (under : n.Under x) (s : Bits) :
    s.count x = s.common n.chosen + (s.inter n.free).count x := by
  rw [s.count_split x n.chosen.has, Bits.common_eq]
  congr 1 <;> refine Bits.count_congr fun v => ?_
  all_goals
    have := under.chosen v
    have := under.free v
    have := valid.free v
    try simp only [Bits.has_inter]
    grind

theorem Fits.toCome (fits : n.Fits t x) :
    n.short t ≤ n.free.count x ∧ n.free.count x ≤ n.room t := by
  have := t.bounds x fits.holds.unbarred fits.holds.caps fits.holds.counts
  have := fits.valid.count_eq fits.under t.all
  have := fits.valid.size
  have : (t.all.inter n.free).count x = n.free.count x :=
    Bits.count_congr fun v => by have := fits.valid.free v; simp only [Bits.has_inter]; grind
  simp only [short, room]
  omega

/-- The pieces to come make up what an open need lacks. -/
theorem Fits.lacks (fits : n.Fits t x) {id : Nat} (unmet : n.unmet.has id) :
    (t.need id).options.common n.chosen < (t.need id).least ∧ (t.need id).least ≤
      (t.need id).options.common n.chosen + ((t.need id).options.inter n.free).count x := by
  obtain ⟨lt, isOpen⟩ := (fits.valid.unmet id).1 unmet
  obtain ⟨triggered, few⟩ := Bool.and_eq_true_iff.1 isOpen
  refine ⟨of_decide_eq_true few, fits.valid.count_eq fits.under _ ▸ fits.holds.needs id lt ?_⟩
  rw [Option.all_eq_true] at triggered ⊢
  exact fun v h => fits.under.chosen v (triggered v h)

theorem Fits.meets (fits : n.Fits t x) {id : Nat} (unmet : n.unmet.has id) :
    ∃ v, (t.need id).options.has v ∧ n.free.has v ∧ x v := by
  have := fits.lacks unmet
  simpa [and_assoc] using
    Bits.count_pos.1 (show 0 < ((t.need id).options.inter n.free).count x by omega)

def root (t : Tables) : Node where
  chosen := .empty
  free := t.unbarred
  unmet := .ofList ((List.range t.needs.size).filter (t.need · |>.isOpen .empty))
  size := 0

theorem root_valid : (root t).Valid t := by
  have zero (s : Bits) : s.common .empty = 0 := by cases s <;> rfl
  refine ⟨nofun, fun v h => ⟨((t.has_unbarred v).1 h).1, rfl⟩, (zero _).symm, by simp [root],
    fun cap mem => ?_⟩
  simp only [root, zero]
  exact ⟨Nat.zero_le _, fun v free inside =>
    Nat.pos_of_ne_zero fun h => ((t.has_unbarred v).1 free).2 cap mem h inside⟩

theorem root_under (h : t.Hold x) : (root t).Under x :=
  ⟨nofun, fun v piece => .inr (h.unbarred v piece)⟩

/-! ## Fewer free spots -/

/-- Keep only these of the free spots. -/
@[inline] def keep (n : Node) (s : Bits) : Node := { n with free := n.free.inter s }

theorem Valid.narrow (valid : n.Valid t) {s : Bits} (fewer : ∀ v, s.has v → n.free.has v) :
    Valid { n with free := s } t :=
  { valid with
    free := fun v h => valid.free v (fewer v h)
    caps := fun cap mem => (valid.caps cap mem).imp_right fun all v h => all v (fewer v h) }

theorem Valid.under_narrow (valid : n.Valid t) {s : Bits} (fewer : ∀ v, s.has v → n.free.has v) :
    Under { n with free := s } x ↔ n.Under x ∧ ∀ v, n.free.has v → x v → s.has v :=
  ⟨fun h => ⟨⟨h.chosen, fun v piece => (h.free v piece).imp_right (fewer v)⟩,
      fun v free piece => (h.free v piece).resolve_left (by simp [(valid.free v free).2])⟩,
    fun ⟨h, kept⟩ => ⟨h.chosen, fun v piece => (h.free v piece).imp_right (kept v · piece)⟩⟩

/-- The second node stands for the same solutions as the first. -/
structure Same (t : Tables) (n m : Node) : Prop where
  valid : m.Valid t
  chosen : m.chosen = n.chosen
  under : ∀ x, t.Hold x → (m.Under x ↔ n.Under x)

theorem Valid.same (valid : n.Valid t) : Same t n n := ⟨valid, rfl, fun _ _ => .rfl⟩

theorem Same.trans {m k : Node} (one : Same t n m) (other : Same t m k) : Same t n k :=
  ⟨other.valid, other.chosen.trans one.chosen, fun x h => (other.under x h).trans (one.under x h)⟩

theorem Valid.keep (valid : n.Valid t) {s : Bits}
    (kept : ∀ x, n.Fits t x → ∀ v, n.free.has v → x v → s.has v) : Same t n (n.keep s) :=
  ⟨valid.narrow (by simp +contextual), rfl, fun x holds =>
    (valid.under_narrow (by simp +contextual)).trans <| and_iff_left_of_imp fun under =>
      by simpa +contextual using kept x ⟨valid, holds, under⟩⟩

/-- Each solution has a further piece in the set. -/
def Requires (n : Node) (t : Tables) (s : Bits) : Prop :=
  ∀ x, n.Fits t x → ∃ v, s.has v ∧ n.free.has v ∧ x v

theorem Requires.narrow {m : Node} {s : Bits} (h : n.Requires t s) (valid : n.Valid t)
    (same : Same t n m) : m.Requires t s := fun x fits =>
  (h x ⟨valid, fits.holds, (same.under x fits.holds).1 fits.under⟩).imp
      fun v ⟨inside, free, piece⟩ =>
    ⟨inside, (fits.under.free v piece).resolve_left (by simp [same.chosen, valid.free v free]),
      piece⟩

/-! ## One more piece -/

def recheck (t : Tables) (chosen : Bits) : List Nat → Bits → Bits
  | [], unmet => unmet
  | id :: rest, unmet =>
    recheck t chosen rest (if (t.need id).isOpen chosen then unmet.insert id else unmet.erase id)

def barFull (chosen : Bits) : List Cap → Bits → Bits
  | [], free => free
  | cap :: rest, free =>
    barFull chosen rest (if cap.most ≤ cap.spots.common chosen then free.diff cap.spots else free)

/-- Place a piece, and bar what it rules out. -/
def choose (t : Tables) (n : Node) (v : Nat) : Node :=
  let spot := t.spot v
  let chosen := n.chosen.insert v
  { chosen, size := n.size + 1
    free := barFull chosen spot.caps ((n.free.diff spot.clashes).erase v)
    unmet := recheck t chosen spot.rechecks (n.unmet.diff spot.meets) }

/-- A spot stays free unless the piece fills a cap that they share. -/
theorem Valid.has_free (valid : n.Valid t) (free : n.free.has v) {u : Nat} :
    (n.choose t v).free.has u ↔ n.free.has u ∧ u ≠ v ∧ ∀ cap ∈ t.caps, cap.spots.has v →
      cap.spots.has u → cap.spots.common n.chosen + 1 < cap.most := by
  have barred (chosen caps s) : (barFull chosen caps s).has u ↔
      s.has u ∧ ∀ cap ∈ caps, cap.spots.has u → cap.spots.common chosen < cap.most := by
    fun_induction barFull chosen caps s with
    | case1 => simp
    | case2 cap rest s ih => rw [ih, List.forall_mem_cons]; split <;> simp <;> grind
  have clashes := Spot.has_clashes (caps := t.caps) (needs := t.needs) (u := v) (v := u)
  have caps (cap) : cap ∈ (Spot.of t.caps t.needs v).caps ↔
      cap ∈ t.caps ∧ cap.spots.has v ∧ 1 < cap.most := by simp [Spot.of, and_comm]
  simp only [choose, barred, Tables.spot_eq (valid.free v free).1, Bits.has_erase, Bits.has_diff,
    Bits.common_insert (valid.free v free).2, caps]
  grind

theorem Valid.choose (valid : n.Valid t) (free : n.free.has v) : (n.choose t v).Valid t := by
  have ⟨inside, new⟩ := valid.free v free
  refine ⟨fun u => ?_, fun u h => ?_, ?_, fun id => ?_, fun cap mem => ?_⟩
  · have := valid.chosen u
    simp only [Node.choose, Bits.has_insert]
    grind
  · have ⟨was, other, _⟩ := (valid.has_free free).1 h
    simpa [Node.choose, other] using valid.free u was
  · simp [Node.choose, Bits.common_insert new, inside, valid.size]
  · have rechecked (chosen ids s) : (recheck t chosen ids s).has id =
        if id ∈ ids then (t.need id).isOpen chosen else s.has id := by
      fun_induction recheck t chosen ids s with
      | case1 => simp
      | case2 first rest s ih => rw [ih]; grind [Bits.has_insert, Bits.has_erase]
    have old := valid.unmet id
    simp only [Node.choose, rechecked, Tables.spot_eq inside, Spot.of, Bits.has_diff,
      Bits.has_ofList, List.mem_filter, List.mem_range, Need.isOpen, Bits.common_insert new,
      Tables.need] at old ⊢
    clear rechecked
    rcases h : t.needs[id]! with ⟨options, least, _ | trigger⟩ <;>
      simp only [h, Option.all_none, Option.all_some, Bits.has_insert] at old ⊢ <;> grind
  · have ⟨within, spare⟩ := valid.caps cap mem
    have := spare v free
    simp only [valid.has_free free, show (n.choose t v).chosen = n.chosen.insert v from rfl,
      Bits.common_insert new]
    refine ⟨by grind, fun u ⟨was, _, shared⟩ h => ?_⟩
    have := spare u was h
    have := shared cap mem
    grind

theorem Valid.under_choose (valid : n.Valid t) (free : n.free.has v) (holds : t.Hold x) :
    (n.choose t v).Under x ↔ n.Under x ∧ x v := by
  have chosen (u) : (n.choose t v).chosen.has u ↔ u = v ∨ n.chosen.has u := by simp [Node.choose]
  refine ⟨fun h => ⟨⟨fun u was => h.chosen u ((chosen u).2 (.inr was)), fun u piece => ?_⟩,
    h.chosen v ((chosen v).2 (.inl rfl))⟩, fun ⟨h, here⟩ => ⟨fun u => ?_, fun u piece => ?_⟩⟩
  · have := h.free u piece
    rw [chosen, valid.has_free free] at this
    grind
  · have := h.chosen u
    grind
  · rw [chosen, valid.has_free free]
    by_cases same : u = v
    · exact .inl (.inl same)
    refine (h.free u piece).imp .inr fun was => ⟨was, same, fun cap mem hv hu => ?_⟩
    have := valid.count_eq h cap.spots
    have : cap.spots.count x ≤ cap.most := holds.caps cap mem
    have : ¬(cap.spots.inter n.free).count x ≤ 1 := fun one =>
      same (Bits.eq_of_count_le_one one (by simp [hu, was]) piece (by simp [hv, free]) here)
    omega

/-! ## What is known at a node -/

@[inline] def barred (n : Node) (t : Tables) : Bits := (t.all.diff n.chosen).diff n.free

theorem Valid.known (valid : n.Valid t) (under : n.Under x) :
    Known.Fits ⟨n.chosen, n.barred t, #[]⟩ (extend t.model x) := by
  have same (v) (h : t.all.has v) := (extend_spec t.wellFormed x).1 v ((t.has_all v).1 h)
  refine ⟨fun v h => same v (valid.chosen v h) ▸ under.chosen v h, fun v h => ?_, by simp⟩
  have := under.free v
  have := same v
  simp only [barred, Bits.has_diff] at h
  grind

/-- Whether the connections hold, and the rows of no special shape if `withRows`, as far as is
known. -/
def truth (n : Node) (t : Tables) (withRows := true) : Truth :=
  let rows : Truth :=
    if t.others.isEmpty then .yes
    else if withRows then t.circuit.truth n.chosen (n.barred t)
    else .unknown
  if rows = .no ∨ t.model.connections.isEmpty then rows
  else match t.graphs.truth n.chosen (n.barred t) with
    | .yes => rows
    | other => other

theorem Valid.truth_sound {withRows : Bool} (valid : n.Valid t) (under : n.Under x) :
    (n.truth t withRows = .yes → t.OthersHold x) ∧
      (n.truth t withRows = .no → ¬t.OthersHold x) := by
  have gates := (extend_spec t.wellFormed x).2
  have rows := t.circuit_eq ▸ Circuit.truth_sound (rows := t.others) gates (valid.known under)
  have graphs := t.graphs_eq ▸ Graphs.truth_sound gates (valid.known under)
  have noRows (h : t.others.isEmpty) : ∀ row ∈ t.others, row.Holds (extend t.model x) := by
    simp [List.isEmpty_iff.1 h]
  have noGraphs (h : t.model.connections.isEmpty) :
      ∀ c ∈ t.model.connections, c.Holds (extend t.model x) := by simp [List.isEmpty_iff.1 h]
  simp only [truth, Tables.OthersHold]
  generalize (∀ row ∈ t.others, row.Holds (extend t.model x)) = R,
    (∀ c ∈ t.model.connections, c.Holds (extend t.model x)) = C at *
  clear gates valid under
  grind

/-- The free spots by which some group might grow. Nothing rests on it. -/
def border (n : Node) (t : Tables) : Bits :=
  if t.model.connections.isEmpty then .empty
  else (t.graphs.border n.chosen (n.barred t)).inter n.free

theorem under_iff_eq (leaf : n.free.isEmpty) : n.Under x ↔ x = n.chosen.has :=
  ⟨fun h => funext fun v => Bool.eq_iff_iff.2
      ⟨by simpa [Bits.has_of_isEmpty leaf] using h.free v, h.chosen v⟩,
    fun same => same ▸ ⟨fun _ => id, fun _ => .inl⟩⟩

/-- Whether the chosen spots are a solution, at a node that has no free spot. -/
def verdict (n : Node) (t : Tables) : Truth :=
  if n.unmet.isEmpty ∧ !t.counts.any (·.isOpen n.chosen) then n.truth t else .no

theorem Valid.verdict_sound (valid : n.Valid t) (leaf : n.free.isEmpty) :
    (n.verdict t = .yes → t.Hold n.chosen.has) ∧ (n.verdict t = .no → ¬t.Hold n.chosen.has) := by
  have others := valid.truth_sound (withRows := true) ((under_iff_eq leaf).2 rfl)
  have holds (need : Need) : need.Holds n.chosen.has ↔ need.isOpen n.chosen = false := by
    simp [Need.Holds, Need.isOpen, Bits.common_eq]
  have needs : n.unmet.isEmpty ↔ ∀ id < t.needs.size, (t.need id).Holds n.chosen.has := by
    simp only [Bits.isEmpty_iff, ← Bool.not_eq_true, valid.unmet, holds, not_and]
  have counts : !t.counts.any (·.isOpen n.chosen) ↔ ∀ need ∈ t.counts, need.Holds n.chosen.has := by
    simp [holds]
  have caps (cap) (mem : cap ∈ t.caps) : cap.Holds n.chosen.has :=
    Nat.le_trans (Nat.le_of_eq (Bits.common_eq ..).symm) (valid.caps cap mem).1
  unfold verdict
  split
  next met =>
    exact ⟨fun yes => ⟨valid.chosen, caps, needs.1 met.1, counts.1 met.2, others.1 yes⟩,
      fun no h => others.2 no h.others⟩
  next unmet => exact ⟨nofun, fun _ h => unmet ⟨needs.2 h.needs, counts.2 h.counts⟩⟩

end Node
end Boardproof.Search
