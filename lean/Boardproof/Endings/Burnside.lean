import Boardproof.Endings.Answers
import Boardproof.Endings.Orbits
/-! The number of classes under maps of the board, from the number of placements that each fixes. -/

namespace Boardproof

open Ending Formula

variable {p : Problem} {wanted : Placement → Prop} {G : Group} {X Y : Placement}
variable {map : BoardMap}

namespace Problem

theorem permuted_fits : p.Fits (p.permuted map X) :=
  fun _ h => of_decide_eq_true (Bool.and_eq_true_iff.1 h).1

theorem eq_of_fits (one : p.Fits X) (other : p.Fits Y) (same : ∀ q, p.Has q → X q = Y q) : X = Y :=
  funext fun q => Bool.eq_iff_iff.2 ⟨fun h => same q (one q h) ▸ h, fun h => same q (other q h) ▸ h⟩

theorem table_getD {q : Piece} (has : p.Has q) :
    (p.table map).getD (p.variableOf q) 0 = p.variableOf (map.image q) := by
  simp [table, variableOf_lt has, pieceOf_variableOf has]

/-- Each table, followed by `last`. -/
def followedBy (tables : List (List Nat)) (last : Array Nat) : List (List Nat) :=
  tables.map (·.map (last.getD · 0))

/-- The maps form a group, and no kinds are renamed. -/
structure IsGroup (p : Problem) (G : Group) : Prop where
  labels : G.labels = p.kinds
  inside : ∀ map ∈ G.maps, ∀ q ∈ p.everywhere p.kinds, p.Has (map.image q)
  identity : ∃ map ∈ G.maps, ∀ q ∈ p.everywhere p.kinds, map.image q = q
  closed : let tables := G.maps.map p.table
    ∀ table ∈ tables, (followedBy tables table.toArray).mergeSort = tables.mergeSort

instance : Decidable (p.IsGroup G) :=
  let tables := G.maps.map p.table  -- found only once
  decidable_of_iff
    (_ ∧ _ ∧ _ ∧ ∀ table ∈ tables, (followedBy tables table.toArray).mergeSort = tables.mergeSort)
    ⟨fun ⟨a, b, c, d⟩ => IsGroup.mk a b c d, fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩⟩

theorem IsGroup.exists_identity (group : p.IsGroup G) :
    ∃ map ∈ G.maps, ∀ X, p.Fits X → p.permuted map X = X :=
  group.identity.imp fun _ ⟨mem, stays⟩ => ⟨mem, fun _ fits => eq_of_fits permuted_fits fits
    fun q has => by simp [permuted, has, stays q (mem_everywhere.2 has)]⟩

theorem IsGroup.images_perm (group : p.IsGroup G) (mem : map ∈ G.maps) :
    (G.maps.map (p.permuted · (p.permuted map X))).Perm (G.maps.map (p.permuted · X)) := by
  have products :
      (followedBy (G.maps.map p.table) (p.table map).toArray).Perm (G.maps.map p.table) :=
    (List.mergeSort_perm ..).symm.trans
      (.trans (.of_eq (group.closed _ (List.mem_map_of_mem mem))) (List.mergeSort_perm ..))
  have inside {h q} (mem : h ∈ G.maps) (has : p.Has q) :=
    group.inside h mem q (mem_everywhere.2 has)
  let moved (table : List Nat) := p.placementOf fun v => X (p.pieceOf (table.getD v 0))
  have fits (table) : p.Fits (moved table) := placementOf_fits
  refine .trans (.of_eq ?_) ((products.map moved).trans (.of_eq ?_)) <;>
    simp only [followedBy, List.map_map] <;> refine List.map_congr_left fun h listed => ?_
  · refine eq_of_fits permuted_fits (fits _) fun q has => ?_
    have once := inside listed has
    have composed : ((p.table h).map ((p.table map).toArray.getD · 0)).getD (p.variableOf q) 0 =
        (p.table map).getD ((p.table h).getD (p.variableOf q) 0) 0 := by
      simp [table, variableOf_lt has]
    simp only [Function.comp, moved, placementOf, permuted, composed, table_getD has,
      table_getD once, pieceOf_variableOf (inside mem once), once, decide_true, Bool.true_and]
  · refine eq_of_fits (fits _) permuted_fits fun q has => ?_
    simp only [Function.comp, moved, placementOf, permuted, table_getD has,
      pieceOf_variableOf (inside listed has)]

theorem IsGroup.inClass_iff (group : p.IsGroup G) :
    p.InClass G X Y ↔ Y ∈ G.maps.map (p.permuted · X) := by
  have label (k) : G.labels.getD k k = k := by
    by_cases h : k < p.kindCount <;> simp [group.labels, Stock.kinds, h]
  rw [List.mem_map]
  refine ⟨fun ⟨fits, map, mem, same⟩ => ⟨map, mem, ?_⟩,
    fun ⟨map, mem, same⟩ => same ▸ ⟨permuted_fits, map, mem, .of_eq armies_moved⟩⟩
  have ordered (Z) : (p.armies G Z).Pairwise (·.1 < ·.1) :=
    List.pairwise_map.2 (List.pairwise_lt_range.imp fun h => by simpa only [label] using h)
  have equal := (armies_moved ▸ same).eq_of_pairwise
    (fun _ _ _ _ h h' => absurd h (Nat.lt_asymm h'))
    (ordered _) (ordered _)
  rw [← deploy_armies (G := G) fits, ← equal, deploy_armies permuted_fits]

open Classical in
theorem IsGroup.burnside (group : p.IsGroup G) (l : Listing wanted)
    (fits : ∀ X, wanted X → p.Fits X)
    (invariant : ∀ map ∈ G.maps, ∀ X, wanted X → wanted (p.permuted map X)) :
    ∃ chosen, p.Represents G wanted chosen ∧
      (G.maps.map fun map => l.all.countP fun X => p.permuted map X = X).sum =
        chosen.length * G.maps.length := by
  obtain ⟨identity, listed, stays⟩ := group.exists_identity
  obtain ⟨chosen, among, complete, disjoint, sum⟩ :=
    exists_representatives (fun X => G.maps.map (p.permuted · X)) G.maps.length l.all
      l.nodup fun X mem =>
      have h := (l.mem_iff X).1 mem
      ⟨List.length_map _,
        List.mem_map.2 ⟨_, listed, stays X (fits X h)⟩,
        List.forall_mem_map.2 fun map mem =>
          ⟨(l.mem_iff _).2 (invariant map mem X h), group.images_perm mem⟩⟩
  refine ⟨chosen, ⟨fun X mem => (l.mem_iff X).1 (among mem), ?_, ?_⟩, ?_⟩
  · simpa only [group.inClass_iff, l.mem_iff] using complete
  · simpa only [group.inClass_iff] using disjoint
  · rw [← sum, sum_countP_swap]
    simp only [List.count, List.countP_map]
    rfl

end Problem

theorem HasCount.unique {α : Type} {P : α → Prop} {m n : Nat} :
    HasCount P m → HasCount P n → m = n := by
  rintro ⟨a, nodupA, memA, rfl⟩ ⟨b, nodupB, memB, rfl⟩
  exact Nat.le_antisymm (nodupA.length_le_of_subset fun x h => (memB x).2 ((memA x).1 h))
    (nodupB.length_le_of_subset fun x h => (memA x).2 ((memB x).1 h))

namespace Grounding

open Problem

variable (g : Grounding p wanted) (files : Files)

/-- The wanted placements that a map leaves as they are, with the kernel's rows in its order. -/
def fixedBy (map : BoardMap) : Read (Grounding p fun X => wanted X ∧ p.permuted map X = X) := do
  let moved := map.image
  let all := (p.everywhere p.kinds).filter fun q => moved q ≠ q
  let rows (q : Piece) :=
    [clause [.piece q, .not (.piece (moved q))], clause [.not (.piece q), .piece (moved q)]]
  let fixed ← g.restrict (fun X => all.all fun q => X (moved q) == X q)
      (all.flatMap rows) fun X _ => by
    rw [List.all_flatMap]
    refine List.all_congr rfl fun q => ?_
    simp only [rows, List.all_cons, List.all_nil, eval_clause, List.any_cons, List.any_nil,
      eval_not, eval_piece]
    cases X q <;> cases X (moved q) <;> rfl
  return fixed.cast fun X => and_congr_right fun h => by
    simp only [all, List.all_eq_true, List.mem_filter, mem_everywhere, beq_iff_eq,
      decide_eq_true_eq]
    refine ⟨fun same => eq_of_fits permuted_fits (g.solves X h).fits fun q inside => ?_,
      fun same q inside => ?_⟩
    · rw [permuted, decide_eq_true inside]
      exact if stays : moved q = q then congrArg X stays else same q ⟨inside, stays⟩
    · simpa only [permuted, inside.1, decide_true, Bool.true_and] using congrFun same q

/-- `count` is given each map's place in lexicographic order, and the placements that it fixes. -/
def burnside (G : Group)
    (count : ∀ {fixed}, Nat → Grounding p fixed → Read { n // HasCount fixed n }) :
    Read { n // ∃ chosen, p.Represents G wanted chosen ∧ chosen.length = n } := do
  let ⟨group⟩ ← confirm (p.IsGroup G) "the maps are no group"
  let ⟨invariant⟩ ← within "the group" (confirmAll G.maps _ g.keeps)
  let inOrder := (G.maps.map (·.squares)).mergeSort
  let ⟨pairs, firsts, counts⟩ ← findAll G.maps
    (fun map => HasCount fun X => wanted X ∧ p.permuted map X = X)
    fun map => do count (inOrder.idxOf map.squares) (← g.fixedBy map)
  return ⟨(pairs.map (·.2)).sum / G.maps.length, by
    classical
    have counted (map) (mem : map ∈ G.maps) :
        ∃ n, HasCount (fun X => wanted X ∧ p.permuted map X = X) n := by
      obtain ⟨pair, listed, rfl⟩ := List.mem_map.1 (firsts ▸ mem)
      exact ⟨_, counts pair listed⟩
    obtain ⟨identity, listed, stays⟩ := group.exists_identity
    obtain ⟨_, all, nodup, mem, -⟩ := counted _ listed
    let l : Listing wanted := ⟨all, nodup, fun X => (mem X).trans (and_iff_left_of_imp fun h =>
      stays X (g.solves X h).fits)⟩
    obtain ⟨chosen, represents, sum⟩ := group.burnside l (g.solves · · |>.fits) invariant
    refine ⟨chosen, represents,
      (Nat.div_eq_of_eq_mul_left (List.length_pos_of_mem listed) ?_).symm⟩
    rw [← sum, ← firsts, List.map_map]
    exact congrArg _ <| List.map_congr_left fun pair mem =>
      (counts pair mem).unique (hasCount_of l _ fun _ _ => decide_eq_true_iff)⟩

end Grounding
end Boardproof
