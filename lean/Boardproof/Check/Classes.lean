import Boardproof.Check.Forms
/-! From the solutions that a proof lists to their classes, and to all the solutions. -/
namespace Boardproof

def swap (pair : Kind × Kind) (k : Kind) : Kind :=
  if k = pair.1 then pair.2 else if k = pair.2 then pair.1 else k

namespace Problem

def alikePairs (p : Problem) (G : Group) : List (Kind × Kind) :=
  p.kinds.flatMap fun k =>
    (p.kinds.filter fun j => k < j ∧ G.labels.getD j j = G.labels.getD k k).map (k, ·)

def swapping (p : Problem) (pair : Kind × Kind) : BoardMap :=
  ⟨p.squares, p.kinds.toArray.map fun kind => (swap pair kind, Array.range (p.siteCount kind))⟩

variable {p : Problem} {G : Group} {X Y : Placement}

theorem armies_moved {map : BoardMap} :
    p.armies G (X.moved map) = p.armies G (p.permuted map X) := by
  refine List.map_congr_left fun k hk => congrArg _ (List.filter_congr fun s hs => ?_)
  have has : p.Has ⟨k, s⟩ := ⟨List.mem_range.1 hk, List.mem_range.1 hs⟩
  simp [Placement.moved, permuted, has]

/-- Swaps of two kinds give every renaming: put the armies in their places one by one. -/
theorem exists_renaming {wanted : Placement → Prop}
    (perms : ∀ pair ∈ p.alikePairs G, (p.kinds.map (swap pair)).Perm p.kinds)
    (sites : ∀ pair ∈ p.alikePairs G, p.siteCount pair.1 = p.siteCount pair.2)
    (swaps : ∀ pair ∈ p.alikePairs G, ∀ X, wanted X → wanted (p.permuted (p.swapping pair) X))
    (h : wanted X) (same : (p.armies G X).Perm (p.armies G Y)) :
    ∃ Z, wanted Z ∧ p.armies G Z = p.armies G Y := by
  let army (Z : Placement) (k : Kind) :=
    (G.labels.getD k k, (List.range (p.siteCount k)).filter (Z ⟨k, ·⟩))
  suffices ∀ n ≤ p.kindCount, ∃ Z, wanted Z ∧ (p.kinds.map (army Z)).Perm (p.kinds.map (army Y)) ∧
      ∀ k < n, army Z k = army Y k from
    (this _ (Nat.le_refl _)).imp fun Z hZ =>
      ⟨hZ.1, List.map_congr_left fun k hk => hZ.2.2 k (List.mem_range.1 hk)⟩
  intro n
  induction n with
  | zero => exact fun _ => ⟨X, h, same, nofun⟩
  | succ n ih =>
    intro small
    obtain ⟨Z, hZ, perm, placed⟩ := ih (by omega)
    obtain ⟨j, later, found⟩ :
        ∃ j : Nat, j ∈ List.range' n (p.kindCount - n) ∧ army Z j = army Y n := by
      have halves : p.kinds = List.range n ++ List.range' n (p.kindCount - n) := by
        rw [List.range'_eq_map_range, ← List.range_add, Nat.add_sub_cancel' (by omega)]; rfl
      rw [halves, List.map_append, List.map_append, List.map_congr_left (l := .range n)
        fun k hk => placed k (List.mem_range.1 hk), List.perm_append_left_iff] at perm
      exact List.mem_map.1 (perm.mem_iff.2 (List.mem_map_of_mem (List.mem_range'_1.2 (by omega))))
    rw [List.mem_range'_1] at later
    by_cases done : j = n
    · exact ⟨Z, hZ, perm, fun k hk => by have := placed k; grind⟩
    have ⟨after, inside⟩ : n < j ∧ j < p.kindCount := by omega
    have label : G.labels.getD j j = G.labels.getD n n := congrArg Prod.fst found
    have pair : (n, j) ∈ p.alikePairs G :=
      List.mem_flatMap.2 ⟨n, List.mem_range.2 small, List.mem_map_of_mem <|
        List.mem_filter.2 ⟨List.mem_range.2 inside, decide_eq_true ⟨after, label⟩⟩⟩
    have swapped (k : Nat) (hk : k < p.kindCount) :
        army (p.permuted (p.swapping (n, j)) Z) k = army Z (swap (n, j) k) := by
      have count : p.siteCount (swap (n, j) k) = p.siteCount k := by
        have := sites _ pair
        unfold swap; grind
      refine Prod.ext (by simp only [army, swap]; grind) ?_
      simp only [army, count]
      refine List.filter_congr fun s hs => ?_
      have has : p.Has ⟨k, s⟩ := ⟨hk, List.mem_range.1 hs⟩
      simp [permuted, has, swapping, BoardMap.image, Stock.kinds, hk, List.mem_range.1 hs]
    refine ⟨_, swaps _ pair Z hZ, .trans (.of_eq ?_) (((perms _ pair).map _).trans perm), ?_⟩
    · rw [List.map_map]
      exact List.map_congr_left fun k hk => swapped k (List.mem_range.1 hk)
    · intro (k : Nat) hk
      rw [swapped k (by omega), swap]
      split
      next last => exact last ▸ found
      next early =>
        have before : k < n := Nat.lt_of_le_of_ne (Nat.le_of_lt_succ hk) early
        rw [if_neg (Nat.ne_of_lt (Nat.lt_trans before after)), placed k before]

end Problem

namespace Grounding
variable {p : Problem} {wanted : Placement → Prop} (g : Grounding p wanted) (G : Group)

/-- Some placements, and a way to show that they leave out no class of the wanted ones. -/
structure Examples (wanted : Placement → Prop) (p : Problem) where
  listed : List (List Nat)
  complete {covered : Placement → Prop} :
    Cover p covered → Read (Confirmed (∀ X, wanted X → covered X))

/-- One wanted placement from each class. -/
def represent (examples : Examples wanted p) : Read { chosen // p.Represents G wanted chosen } := do
  let mut picked : List (List Nat) := []
  let mut seen : Std.HashSet Armies := {}
  for variables in examples.listed do
    unless p.form G (p.listed variables) ∈ seen do
      picked := variables :: picked
      seen := seen.insertMany (p.formsOfClass G (p.listed variables))
  let chosen := picked.map p.listed
  let forms := chosen.flatMap (p.formsOfClass G)
  let ⟨pass⟩ ← confirm (∀ X ∈ chosen, g.test X) "a listed placement breaks the statement"
  let ⟨distinct⟩ ← confirm (allNew {} forms) "the classes overlap"
  let ⟨complete⟩ ← examples.complete (p.cover G (.ofList forms))
  return ⟨chosen, {
    members := fun X mem => (g.test_iff X).2
      ⟨(List.mem_map.1 mem).elim fun _ h => h.2 ▸ Problem.placementOf_fits, pass X mem⟩
    complete := fun Y h => by
      have := complete Y h
      rw [Std.HashSet.mem_ofList, List.contains_iff_mem, List.mem_flatMap] at this
      exact this.imp fun X hX => ⟨hX.1, Problem.inClass_iff.2 ⟨(g.solves Y h).fits, hX.2⟩⟩
    disjoint := (List.pairwise_flatMap.1 (allNew_iff.1 distinct).1).2.imp fun apart Y one other =>
      apart _ (Problem.inClass_iff.1 one).2 _ (Problem.inClass_iff.1 other).2 rfl }⟩

/-- Confirm that the group keeps the rules, so that no class mixes solutions with the rest. -/
def invariant : Read (Confirmed (∀ X Y, wanted X → p.InClass G X Y → wanted Y)) :=
  within "the group" do
    let alike := p.alikePairs G
    let ⟨⟨perms, sites⟩⟩ ← confirm ((∀ pair ∈ alike, (p.kinds.map (swap pair)).Perm p.kinds) ∧
      ∀ pair ∈ alike, p.siteCount pair.1 = p.siteCount pair.2) "a renaming is not a permutation"
    let ⟨maps⟩ ← confirmAll G.maps _ g.keeps
    let ⟨swaps⟩ ← confirmAll alike _ fun pair => g.keeps (p.swapping pair)
    return ⟨fun X Y h ⟨fits, map, mem, same⟩ => by
      obtain ⟨Z, hZ, armies⟩ := Problem.exists_renaming perms sites swaps (maps map mem X h)
        (Problem.armies_moved ▸ same)
      rwa [← Problem.deploy_armies (G := G) fits, ← armies,
        Problem.deploy_armies (g.solves Z hZ).fits]⟩

def requireInvariant : Read Unit := discard (g.invariant G)

/-- All the wanted placements. `G` is any group that holds the symmetries of the proof. -/
def listAll (examples : Examples wanted p) : Read (Listing wanted) := do
  let ⟨chosen, represents⟩ ← g.represent G examples
  let ⟨closed⟩ ← g.invariant G
  let forms := chosen.flatMap (p.formsOfClass G)
  have iff (Y : Placement) : wanted Y ↔ p.Fits Y ∧ p.form G Y ∈ forms := by
    rw [List.mem_flatMap]
    refine ⟨fun h => ⟨(g.solves Y h).fits, ?_⟩, fun ⟨fits, X, mem, form⟩ => ?_⟩
    · exact (represents.complete Y h).imp fun _ hX => ⟨hX.1, (Problem.inClass_iff.1 hX.2).2⟩
    · exact closed X Y (represents.members X mem) (Problem.inClass_iff.2 ⟨fits, form⟩)
  p.expand G forms iff

end Grounding

/-- The group that a proof's symmetry steps generate. -/
def Exhaustive.group (proof : Exhaustive) (p : Problem) : Group :=
  let used := proof.assumptions.filterMap fun
    | .symmetry squares kinds _ => some (squares, kinds)
    | _ => none
  let maps := (used.map (·.1)).filter (·.mergeSort = p.squares)
  let renamings := (used.map (·.2)).filter (·.mergeSort = p.kinds)
  let products := closure (fun found => maps.map fun map => found.map (map.getD · 0)) [p.squares]
  { maps := products.filterMap p.boardMap?
    labels := p.kinds.map fun k => (closure (fun j => renamings.map (·.getD j 0)) [k]).min?.getD k }

end Boardproof
