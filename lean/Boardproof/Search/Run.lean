import Boardproof.Endings.Parallel
import Boardproof.Endings.Tally
import Boardproof.Endings.Unfolding
import Boardproof.Proof.Distinct
import Boardproof.Proof.Symmetry
import Boardproof.Search.Shares
/-! # A model's tally, or the list of its solutions, by search -/

namespace Boardproof.Search

open Ending

variable {M : Model} {rows : List Threshold} {measure : Terms} {x : Assignment} {t : Tables}

/-- How to search. None of it can change the result. -/
structure Advice where
  byGain := true
  byCliques := true
  byLookahead := false
  early := true
  order : List Nat
  tree : Tree := .leaf
  /-- How many visits the kernel's search took. -/
  visits := 0

/-- The kernel's search prunes in more ways, so ours may visit more. -/
def Advice.budget (advice : Advice) : Nat := 20000000 + 500 * advice.visits

def Advice.plan (advice : Advice) (t : Tables) : Plan t :=
  let listed := Bits.ofList advice.order
  let order := advice.order ++ (t.all.diff listed).members
  { advice with
    order := if allNew {} order then order else t.all.members
    distinct := by
      split
      next new => exact (allNew_iff.1 new).1
      next => exact t.all.nodup_members
    complete := fun v h => by split <;> simp [order, listed, h, Decidable.em] }

theorem hold_iff (wf : M.WellFormed) (same : Equivalent M rows) :
    (Tables.of M wf rows).Hold x ↔ M.Solution x := by
  rw [Tables.hold_of, solution_iff wf]
  exact and_congr_right' (and_congr_left (same _ (extend_spec wf x).2))

/-! ## Listing -/

/-- Each solution of the model, once, unless there are more than `most`. -/
def solutions (wf : M.WellFormed) (same : Equivalent M rows) (advice : Advice) (most : Nat) :
    Except Stop { all : List Assignment // all.Nodup ∧ ∀ x, x ∈ all ↔ M.Solution x } :=
  let t := Tables.of M wf rows
  let record (n : Node) (found : Array Bits) : Except Stop _ :=
    if found.size < most then .ok (found.push n.chosen) else .error .tooMany
  let start : Progress (Array Bits) := ⟨#[], advice.budget⟩
  match ok : walk (advice.plan t) { one := record } (M.placements + 2) (.root t) start with
  | .error stop => .error stop
  | .ok done => .ok ⟨(done.state.toList.map Bits.has).reverse, by
    obtain ⟨more, listed, nodup, mem⟩ := walk_adds
      (Accounts := fun (found : Array Bits) all => (found.toList.map Bits.has).reverse = all)
      (fun n old new found _ _ recorded h => by
        simp only [record] at recorded
        split at recorded <;> cases recorded
        simp [← h]) (by simp) _ _ _ _ Node.root_valid ok [] rfl
    rw [listed, List.append_nil]
    exact ⟨nodup, fun x => ((mem x).trans (and_iff_left_of_imp Node.root_under)).trans
      (hold_iff wf same)⟩⟩

/-! ## Symmetries -/

structure Symmetry (M : Model) (measure : Terms) where
  map : Map
  keeps : ∀ x, M.Solution x →
    M.Solution (map.pull x) ∧ valueOf M measure (map.pull x) = valueOf M measure x
  onto : ∀ v < M.placements, v ∈ map

/-- The symmetry that gives the placement variables these images, if there is one. -/
def Symmetry.of (M : Model) (measure : Terms) (spots : List Nat) : Option (Symmetry M measure) :=
  let images := M.images spots
  let σ (v : Nat) := images.getD v v
  let map : Map := .ofFn (n := M.placements) (σ ·)
  if h : M.WellFormed ∧ M.keepsRows σ ∧ (∀ v < M.placements, σ v < M.placements ∧ v ∈ map) ∧
      measure.image σ = measure.sorted ∧
      ∀ t ∈ measure, t.2.var < M.variables ∧ σ t.2.var < M.variables
  then
    some ⟨map, fun x ⟨_, a, agree, sat⟩ => by
      obtain ⟨wf, rows, spots, sum, reads⟩ := h
      obtain ⟨b, image, sat', same⟩ := sat.exists_image rows
      have moved : Agree M.placements b (map.pull x) := fun v lt => by
        simpa [Map.pull, map, lt, image v lt] using agree _ (spots v lt).1
      refine ⟨⟨fun v le => by simp [Map.pull, map, Nat.not_lt.2 le], b, moved, sat'⟩, ?_⟩
      rw [valueOf, valueOf,
        ← weigh_congr fun t mem => agree_extend wf sat'.gates moved _ (reads t mem).1,
        ← weigh_congr fun t mem => agree_extend wf sat.gates agree _ (reads t mem).1,
        ← weigh_sorted (a := a), ← sum, weigh_image]
      exact weigh_congr fun t mem => same _ (reads t mem).1 (reads t mem).2,
      fun v lt => (h.2.2.1 v lt).2⟩
  else none

theorem Symmetry.permutes {all : List Assignment} (s : Symmetry M measure) (nodup : all.Nodup)
    (mem : ∀ x, x ∈ all ↔ M.Solution x) : (all.map s.map.pull).Perm all := by
  classical
  refine perm_of_subset (List.pairwise_map.2 (nodup.imp_of_mem fun {x y} hx hy differ same => ?_))
    (List.forall_mem_map.2 fun x h => (mem _).2 (s.keeps x ((mem x).1 h)).1) (by simp)
  refine differ (funext fun v => ?_)
  by_cases lt : v < M.placements
  · obtain ⟨u, image⟩ := Array.mem_iff_getElem?.1 (s.onto v lt)
    simpa [Map.pull, image] using congrFun same u
  · rw [((mem x).1 hx).1 v (Nat.le_of_not_lt lt), ((mem y).1 hy).1 v (Nat.le_of_not_lt lt)]

/-! ## One case -/

/-- The node of a case, unless the caps already leave it no solution. -/
def enter (t : Tables) (barred : Bits) : List Nat → Option Node
  | [] => some { Node.root t with free := t.unbarred.diff barred }
  | v :: earlier => (enter t barred earlier).bind fun n =>
    if n.free.has v then some (n.choose t v) else if n.chosen.has v then some n else none

theorem enter_spec (barred : Bits) (chosen : List Nat) :
    (∀ n ∈ enter t barred chosen, n.Valid t) ∧ ∀ x, t.Hold x →
      ((∃ n ∈ enter t barred chosen, n.Under x) ↔ chosen.all x ∧ barred.count x = 0) := by
  induction chosen with
  | nil =>
    have fewer (v) (h : (t.unbarred.diff barred).has v) : (Node.root t).free.has v := by
      simp_all [Node.root]
    simp only [enter, Option.mem_def, Option.some.injEq, forall_eq', exists_eq_left']
    refine ⟨Node.root_valid.narrow fewer, fun x h => ?_⟩
    rw [Node.root_valid.under_narrow fewer, and_iff_right (Node.root_under h), Bits.count_eq_zero]
    have := h.unbarred
    simp only [Node.root, Bits.has_diff, List.all_nil]
    grind
  | cons v earlier ih =>
    simp only [enter, List.all_cons, Bool.and_eq_true, and_assoc]
    cases found : enter t barred earlier with
    | none => simp_all
    | some n =>
      simp only [found, Option.mem_def, Option.some.injEq, forall_eq', exists_eq_left'] at ih
      simp +contextual only [← ih.2, Option.bind_some]
      split
      next free => simpa +contextual [ih.1.under_choose free, and_comm] using ih.1.choose free
      split
      next chosen => simpa using ⟨ih.1, fun x _ under => under.chosen v chosen⟩
      next => simpa using fun x _ piece (under : n.Under x) => (under.free v piece).elim ‹_› ‹_›

/-- The shares are what the solutions in these cases are worth, value by value. -/
def Shares.Cover (shares : Shares) (M : Model) (measure : Terms) (cases : List Case) : Prop :=
  ∀ all : List Assignment, all.Nodup → (∀ x, x ∈ all ↔ M.Solution x) → ∀ v,
    shares.amount v = sumOver cases fun c => sumOver all (c.worth (indicator M measure v))

/-- The spots that are in no cap but one on all pieces, and open no need. Nothing rests on it. -/
def untied (t : Tables) : Bits :=
  let caps := t.caps.filter fun cap => !(t.unbarred.diff cap.spots).isEmpty
  (caps.foldl (·.diff ·.spots) t.unbarred).diff (.ofList (t.needs.toList.filterMap (·.trigger)))

/-- How each case records its solutions. -/
structure Recording (t : Tables) (measure : Terms) where
  of : Case → Recorder Shares
  adds : ∀ {c v plan depth n p q}, n.Valid t → walk (t := t) plan (of c) depth n p = .ok q →
    Adds t (c.Accounts t.model measure v) n.Under p.state q.state

/-- With `refuting`, any solution stops the search. -/
def recording (t : Tables) (measure : Terms) (refuting : Bool) : Recording t measure :=
  let meter := Meter.of t.model measure
  let rows := pascalRows t.model.placements
  let loose := untied t
  if refuting then
    ⟨fun _ => { one := fun n _ => .error (.at n.chosen) }, walk_adds nofun nofun _ _ _ _⟩
  else if plain : ∀ term ∈ measure, term.2.var < t.model.placements then
    ⟨fun c => ⟨c.record t meter, c.recordAll t meter.sum rows, c.orbits.foldl .diff loose⟩,
      walk_adds (Case.records _ _) (fun _ _ _ => Case.recordAll_adds plain) _ _ _ _⟩
  else ⟨fun c => { one := c.record t meter }, walk_adds (Case.records _ _) nofun _ _ _ _⟩

def searchCase (plan : Plan t) (holds : ∀ x, t.Hold x ↔ t.model.Solution x)
    (recording : Recording t measure) (budget : Nat) (c : Case) :
    Except Stop { shares : Shares // shares.Cover t.model measure [c] } :=
  have spec := enter_spec (t := t) c.barred c.chosen
  match entered : enter t c.barred c.chosen with
  | none => .ok ⟨[], fun all _ mem v => by
    rw [sumOver_cons, sumOver_congr (l := all) (g := fun _ => if false then 0 else 0), sumOver_ite]
    · simp [Shares.amount, Rat.add_zero]
    · intro x h
      exact if_neg (by simpa [Case.has, entered] using spec.2 x ((holds x).2 ((mem x).1 h)))⟩
  | some n =>
    match ok : walk plan (recording.of c) (t.model.placements + 2) n ⟨[], budget⟩ with
    | .error stop => .error stop
    | .ok done => .ok ⟨done.state, fun all nodup mem v => by
      obtain ⟨more, total, distinct, found⟩ := recording.adds (v := v) (spec.1 n entered) ok [] rfl
      have perm : more.Perm (all.filter c.has) :=
        (List.perm_ext_iff_of_nodup distinct (nodup.filter _)).2 fun x => by
          rw [found, List.mem_filter, mem, ← holds]
          exact and_congr_right fun h => by simpa [entered, Case.has] using spec.2 x h
      rw [show done.state.amount v = _ from total, List.append_nil, sumOver_perm perm,
        sumOver_filter]
      exact (Rat.add_zero _).symm⟩

/-! ## All the cases -/

/-- Add up the shares of some parts, each of which has its cases. -/
def addUp {α : Type} (cases : α → List Case) :
    List (Σ part : α, Except Stop { shares : Shares // shares.Cover M measure (cases part) }) →
      Shares → Except Stop Shares
  | [], sum => .ok sum
  | ⟨_, .error stop⟩ :: _, _ => .error stop
  | ⟨_, .ok shares⟩ :: rest, sum =>
    addUp cases rest (shares.1.foldr (fun e => Shares.add e.1 e.2) sum)

theorem addUp_cover {α : Type} {cases : α → List Case} {results} {sum total : Shares}
    {earlier : List Case} (ok : addUp (M := M) (measure := measure) cases results sum = .ok total)
    (cover : sum.Cover M measure earlier) :
    total.Cover M measure (earlier ++ results.flatMap (cases ·.1)) := by
  fun_induction addUp cases results sum generalizing earlier with
  | case1 => cases ok; simpa
  | case2 => cases ok
  | case3 part shares rest sum ih =>
    rw [List.flatMap_cons, ← List.append_assoc]
    refine ih ok fun all nodup mem v => ?_
    rw [sumOver_append, ← cover all nodup mem, ← shares.2 all nodup mem]
    induction shares.1 with
    | nil => exact (Rat.add_zero _).symm
    | cons entry _ ih =>
      rw [List.foldr_cons, Shares.amount_add, ih]
      simp only [Shares.amount, sumOver_cons]
      grind

/-- It makes its own tables, since cores that share them would fight over their reference counts. -/
def searchBatch (wf : M.WellFormed) (same : Equivalent M rows) (advice : Advice) (refuting : Bool)
    (cases : List Case) : Except Stop { shares : Shares // shares.Cover M measure cases } :=
  let t := Tables.of M wf rows
  let (plan, recording) := (advice.plan t, recording t measure refuting)
  let results := cases.map fun c =>
    ⟨c, searchCase plan (fun _ => hold_iff wf same) recording advice.budget c⟩
  match ok : addUp (M := M) ([·]) results [] with
  | .error stop => .error stop
  | .ok total => .ok ⟨total, by
    simpa [results, List.flatMap_map] using addUp_cover (earlier := []) ok fun _ _ _ _ => rfl⟩

def batches {α : Type} (size : Nat) : (count : Nat) → List α → List (List α)
  | 0, items => [items]
  | count + 1, items =>
    if items.length ≤ size then [items] else items.take size :: batches size count (items.drop size)

theorem flatten_batches {α : Type} {size count : Nat} {items : List α} :
    (batches size count items).flatten = items := by
  fun_induction batches size count items <;> simp [*]

/-- The model's tally by the measure. With `refuting`, it stops at any solution. -/
def tally (wf : M.WellFormed) (same : Equivalent M rows) (symmetries : List (Symmetry M measure))
    (advice : Advice) (refuting : Bool) : Except Stop { t : Tally // t.Counts false M measure } :=
  let cases := advice.tree.cases M.placements (symmetries.map (·.map)) {} []
  let count := advice.visits / 200000
  let results := mapParallel (name := "batches of cases")
    (fun batch => ⟨batch, searchBatch wf same advice refuting batch⟩)
    (batches (cases.length / (count + 1) + 1) count cases)
  match ok : addUp (M := M) (measure := measure) id results [] with
  | .error stop => .error stop
  | .ok shares =>
    let whole : Tally := shares.map fun (v, share) => (v, share.num.toNat)
    if exact : whole.map (fun (v, n) => (v, (n : Rat))) = shares then
      .ok ⟨whole, by
        obtain ⟨all, nodup, mem⟩ := exists_solutions M
        refine ⟨all, nodup, mem, fun v _ => Rat.natCast_inj.1 ?_⟩
        have root (f) : Case.worth {} f = f :=
          funext fun x => by simp [Case.worth, Case.has, Case.weight, Bits.count_eq_zero]
        have total := addUp_cover (earlier := []) ok (fun _ _ _ _ => rfl) all nodup mem v
        simp only [results, mapParallel_eq, List.flatMap_map, id, List.flatMap_id', flatten_batches,
          List.nil_append, cases] at total
        rw [Tree.sum_cases, root, sumOver_nil, Rat.add_zero] at total
        · refine .trans ?_ (total.trans (sumOver_ite.trans (Rat.mul_one _)))
          rw [← exact]
          induction whole with
          | nil => rfl
          | cons entry _ ih =>
            simp only [Tally.ways_cons, Rat.natCast_add, ih, Shares.amount, List.map_cons,
              sumOver_cons]
            split <;> rfl
        · refine List.forall_mem_map.2 fun s _ => ⟨s.permutes nodup mem, fun x h => ?_⟩
          simp only [root, indicator, (s.keeps x ((mem x).1 h)).2]⟩
    else .error .confused

end Boardproof.Search
