import Boardproof.Search.Bounds
/-!
# One visit

A visit bars the free spots that cannot hold a piece, and then looks for a small set of which every
solution has a member. Which set it takes bears only on speed.
-/

namespace Boardproof.Search

open Node

/-- Which bounds are worth their time. -/
structure Plan (t : Tables) where
  byGain : Bool
  byCliques : Bool
  byLookahead : Bool
  /-- Whether the circuit is tested while spots are free. -/
  early : Bool
  /-- The spots, in the order in which they join cliques. -/
  order : List Nat
  distinct : order.Nodup
  complete : ∀ v, t.all.has v → v ∈ order

variable {x : Assignment} {n : Node} {t : Tables} {plan : Plan t}

/-- The node with fewer free spots, and any set in which each solution has a further piece. -/
structure Survey (t : Tables) (n : Node) where
  node : Node
  required : Option Bits
  sound : n.Valid t → Same t n node ∧ ∀ s ∈ required, node.Requires t s

@[inline] def narrow (plan : Plan t) (n : Node) : Survey t n :=
  if none : n.room t = 0 then
    ⟨n.keep .empty, .none, fun valid => ⟨valid.keep fun x fits v free piece => by
      have := Bits.count_pos.2 ⟨v, free, piece⟩
      have := fits.toCome.2
      omega, nofun⟩⟩
  else if last : n.room t = 1 then
    ⟨n.keep (inEveryNeed t n), .none, fun valid =>
      ⟨valid.keep fun _ fits _ => has_inEveryNeed fits (Nat.le_of_eq last), nofun⟩⟩
  else if h : plan.byGain ∧ n.unmet.isEmpty = false then
    let found := byGain t n
    ⟨n.keep found.1, found.2, fun valid =>
      have same := valid.keep fun _ fits _ => has_byGain fits
      ⟨same, fun _ mem => Option.some.inj mem ▸ (requires_leaders h.2).narrow valid same⟩⟩
  else ⟨n, .none, fun valid => ⟨valid.same, nofun⟩⟩

/-- Bar the spots on which a piece would break the circuit. -/
def lookAhead (t : Tables) (n : Node) : Node :=
  n.keep (n.free.filter fun v => (n.choose t v).truth t ≠ .no)

theorem lookAhead_same (valid : n.Valid t) : Same t n (lookAhead t n) :=
  valid.keep fun x fits v free piece => by
    have under := (valid.under_choose free fits.holds).2 ⟨fits.under, piece⟩
    simpa [free] using fun no => ((valid.choose free).truth_sound under).2 no fits.holds.others

def hopeless (plan : Plan t) (n : Node) : Bool :=
  0 < n.short t && n.free.size < n.short t || n.truth t plan.early = .no

theorem not_hopeless (fits : n.Fits t x) : hopeless plan n = false := by
  have enough : n.short t ≤ n.free.size :=
    Nat.le_trans fits.toCome.1 (n.free.size_eq ▸ Bits.count_le (by simp +contextual))
  have := mt (fits.valid.truth_sound (withRows := plan.early) fits.under).2
    (not_not_intro fits.holds.others)
  simp [hopeless, enough, this]

/-- In how many places the first further piece of an open need can lie. -/
@[inline] def Need.ways (need : Need) (n : Node) : Nat :=
  if need.least = 1 then need.options.common n.free
  else need.options.common n.free + need.options.common n.chosen + 1 - need.least

theorem Need.ways_pos {id : Nat} (fits : n.Fits t x) (unmet : n.unmet.has id) :
    0 < (t.need id).ways n := by
  have := fits.lacks unmet
  have : ((t.need id).options.inter n.free).count x ≤ (t.need id).options.common n.free :=
    Bits.common_eq .. ▸ Bits.count_le (by simp +contextual)
  simp only [ways]
  split <;> omega

structure Branches where
  spots : Bits
  ways : Nat

/-- The options of the need that can be met in the fewest ways, if it beats `start`. -/
def tightest (t : Tables) (n : Node) (start : Branches) : Branches :=
  n.unmet.foldr (start := start) fun id best =>
    if best.ways ≤ 1 then best else
    let ways := (t.need id).ways n
    if ways = 0 then ⟨.empty, 0⟩ else if ways < best.ways then ⟨(t.need id).options, ways⟩ else best

theorem requires_tightest {start : Branches} (h : n.Requires t start.spots) :
    n.Requires t (tightest t n start).spots := by
  rw [tightest, Bits.foldr_eq]
  refine List.foldrRecOn (motive := fun b : Branches => n.Requires t b.spots) _ _ h
    fun best ih id mem => ?_
  have unmet := Bits.mem_members.1 mem
  dsimp only
  split
  · exact ih
  split
  next zero => exact fun x fits => absurd zero (Nat.ne_of_gt (Need.ways_pos fits unmet))
  split
  · exact fun x fits => fits.meets unmet
  · exact ih

/-- The border of a group, if the groups cannot be joined without it. -/
def neededBorder (t : Tables) (n : Node) : Option Bits :=
  let border := n.border t
  let without : Node := { n with free := n.free.diff border }
  if !border.isEmpty ∧ without.truth t (withRows := false) = .no then border else none

theorem requires_border : ∀ s ∈ neededBorder t n, n.Requires t s := by
  intro s found x fits
  obtain ⟨⟨-, fails⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 found
  have fewer (v) (h : (n.free.diff (n.border t)).has v) : n.free.has v := by simp_all
  refine Classical.byContradiction fun none =>
    ((fits.valid.narrow fewer).truth_sound ?_).2 fails fits.holds.others
  refine (fits.valid.under_narrow fewer).2 ⟨fits.under, fun v free piece => ?_⟩
  simpa [free] using fun inside => none ⟨v, inside, free, piece⟩

/-- Where a further piece must lie, if there must be one. -/
def branches (plan : Plan t) (n : Node) (leaders : Option Bits) : Option Bits :=
  if hopeless plan n then some .empty else
  let start :=
    if plan.byCliques ∧ 0 < n.short t then some (outsideCliques t plan.order n)
    else if n.unmet.isEmpty then neededBorder t n
    else some (leaders.getD n.free)
  start.map fun s => (tightest t n ⟨s, s.common n.free + 1⟩).spots

theorem requires_branches {leaders : Option Bits} (sound : ∀ s ∈ leaders, n.Requires t s) :
    ∀ s ∈ branches plan n leaders, n.Requires t s := by
  intro s found
  unfold branches at found
  split at found
  next lost => exact fun x fits => by simp [not_hopeless fits] at lost
  obtain ⟨start, started, rfl⟩ := Option.map_eq_some_iff.1 found
  refine requires_tightest ?_
  split at started
  next short =>
    exact Option.some.inj started ▸ fun x fits => meets_outsideCliques fits plan.distinct
      (fun v piece => plan.complete v (fits.holds.inside v piece)) short.2
  split at started
  · exact requires_border _ started
  rename_i unmet
  cases started
  cases leaders
  · exact requires_free (Bool.eq_false_iff.2 unmet)
  · exact sound _ rfl

@[inline] def survey (plan : Plan t) (n : Node) : Survey t n :=
  let first := narrow plan n
  if first.node.free.isEmpty || first.required.any (·.isEmpty) then first else
  let node := if plan.byLookahead then lookAhead t first.node else first.node
  ⟨node, branches plan node first.required, fun valid =>
    have ⟨same, required⟩ := first.sound valid
    have further : Same t first.node node := by
      simp only [node]
      split
      · exact lookAhead_same same.valid
      · exact same.valid.same
    ⟨same.trans further, requires_branches fun s mem => (required s mem).narrow same.valid further⟩⟩

/-- The free spots of a set. Those that gain most go first, so later branches are rid of them. -/
def inTurn (plan : Plan t) (n : Node) (s : Bits) : List Nat :=
  let spots := (s.inter n.free).members
  if plan.byGain ∧ 1 < n.room t then
    ((spots.map fun v => (gain t n.unmet v, v)).mergeSort (·.1 ≥ ·.1)).map (·.2)
  else spots

theorem mem_inTurn {s : Bits} {v : Nat} : v ∈ inTurn plan n s ↔ s.has v ∧ n.free.has v := by
  unfold inTurn
  split <;> simp

end Boardproof.Search
