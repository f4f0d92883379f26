import Boardproof.Check.Exhaust
import Boardproof.Proof.Distinct
/-!
Classes of placements, as data.

A placement's *form* is its armies in order, so that two placements have one form just when one is
a renaming of the other. A class is then a few forms, one for each map of the board, and need not be
written out unless its size is asked for.
-/
namespace Boardproof

abbrev Armies := List (Nat × List Square)

def Armies.sorted (armies : Armies) : Armies := armies.mergeSort fun a b => a.1 :: a.2 ≤ b.1 :: b.2

theorem Armies.sorted_eq {A B : Armies} : A.sorted = B.sorted ↔ A.Perm B := by
  have perm (A : Armies) : A.sorted.Perm A := List.mergeSort_perm ..
  refine ⟨fun h => (perm A).symm.trans (h ▸ perm B), fun h => ?_⟩
  have ordered (A : Armies) : A.sorted.Pairwise fun a b => decide (a.1 :: a.2 ≤ b.1 :: b.2) :=
    List.pairwise_mergeSort (le := fun (a b : Nat × List Square) => a.1 :: a.2 ≤ b.1 :: b.2)
      (by simp only [decide_eq_true_eq]; exact fun _ _ _ => List.le_trans)
      (by simp only [Bool.or_eq_true, decide_eq_true_eq]; exact fun _ _ => List.le_total _ _) A
  refine ((perm A).trans (h.trans (perm B).symm)).eq_of_pairwise (fun a b _ _ ab ba => ?_)
    (ordered A) (ordered B)
  have := List.cons.inj (List.le_antisymm (of_decide_eq_true ab) (of_decide_eq_true ba))
  exact Prod.ext this.1 this.2

/-- Every order of the armies in which their labels are these. -/
def Armies.arrangements (armies : Armies) : List Nat → List Armies
  | [] => [[]]
  | label :: labels => (armies.filter (·.1 = label)).eraseDups.flatMap fun first =>
    (arrangements (armies.erase first) labels).map (first :: ·)

theorem Armies.mem_arrangements {A B : Armies} (h : B.Perm A) :
    B ∈ A.arrangements (B.map (·.1)) := by
  induction B generalizing A with
  | nil => exact List.mem_singleton_self _
  | cons first rest ih =>
    have ⟨mem, others⟩ := List.cons_perm_iff_perm_erase.1 h
    exact List.mem_flatMap.2 ⟨first, by simpa using mem, List.mem_map_of_mem (ih others)⟩

/-- How many arrangements there are. It only guards against listing too many. -/
def Armies.arrangementCount (armies : Armies) : Nat :=
  let orders {α : Type} [BEq α] (l : List α) :=
    (l.zipIdx.map fun (x, i) => (l.take (i + 1)).count x).foldl (· * ·) 1
  orders (armies.map (·.1)) / orders armies

/-- All the placements that have a property, each once. -/
structure Listing (property : Placement → Prop) where
  all : List Placement
  nodup : all.Nodup
  mem_iff : ∀ X, X ∈ all ↔ property X

theorem Listing.hasCount {property : Placement → Prop} (l : Listing property) :
    HasCount property l.all.length :=
  ⟨l.all, l.nodup, l.mem_iff, rfl⟩

/-- The most placements that the checker writes out. -/
def mostListed : Nat := 2000000

namespace Problem
variable (p : Problem) (G : Group)

def form (X : Placement) : Armies := Armies.sorted (p.armies G X)

def formsOfClass (X : Placement) : List Armies :=
  (G.moves.map fun move => p.form G (X.moved move)).eraseDups

def deploy (armies : Armies) : Placement :=
  fun q => p.Has q && armies[q.kind]?.any (·.2.contains q.square)

def moveArmies (move : List Square) (armies : Armies) : Armies :=
  armies.map fun (label, army) => (label, p.squares.filter fun s => army.contains (move.getD s 0))

variable {p G} {X Y : Placement}

theorem inClass_iff : p.InClass G X Y ↔ p.Fits Y ∧ p.form G Y ∈ p.formsOfClass G X := by
  simp only [InClass, formsOfClass, List.mem_eraseDups, List.mem_map, form, Armies.sorted_eq]

theorem deploy_fits {armies : Armies} : p.Fits (p.deploy armies) :=
  fun _ h => of_decide_eq_true (Bool.and_eq_true_iff.1 h).1

theorem deploy_armies (fits : p.Fits X) : p.deploy (p.armies G X) = X := by
  funext q
  by_cases has : p.Has q
  · simp [deploy, armies, kinds, squares, has, has.1, has.2]
  · simpa [deploy, has] using mt (fits q) has

/-- Moving the squares back undoes a permutation, but for the order of the armies. -/
theorem form_permuted {squares kinds back : List Nat} (renames : kinds.Perm p.kinds)
    (alike : ∀ k ∈ p.kinds, G.labels.getD (kinds.getD k 0) (kinds.getD k 0) = G.labels.getD k k)
    (undoes : ∀ s ∈ p.squares, back.getD s 0 < p.squareCount ∧ squares.getD (back.getD s 0) 0 = s) :
    (p.moveArmies back (p.form G (p.permuted squares kinds X))).sorted = p.form G X := by
  refine Armies.sorted_eq.2
    (((List.mergeSort_perm ..).map _).trans (.trans (.of_eq ?_) (renames.map _)))
  have spread : kinds = p.kinds.map (kinds.getD · 0) :=
    List.ext_getElem (by simp [renames.length_eq]) fun i h _ => by simp [Problem.kinds, h]
  conv => rhs; rw [spread]
  rw [armies, List.map_map, List.map_map]
  refine List.map_congr_left fun k hk =>
    Prod.ext (alike k hk).symm (List.filter_congr fun s hs => ?_)
  have ⟨inside, same⟩ := undoes s hs
  have has : p.Has ⟨k, back.getD s 0⟩ := ⟨List.mem_range.1 hk, inside⟩
  rw [Bool.eq_iff_iff, List.contains_iff_mem, List.mem_filter]
  simp only [permuted, has, same, Problem.squares, List.mem_range, inside, true_and, decide_true,
    Bool.true_and]

variable (p G)

/-- The placements that have one of these forms, as the cover of a proof. -/
def cover (forms : Std.HashSet Armies) : Cover p (p.form G · ∈ forms) where
  solution _ := confirm _ "the placement breaks the statement"
  symmetry squares kinds := do
    let back := p.squares.map squares.idxOf
    let ⟨⟨renames, alike, undoes, closed⟩⟩ ← confirm (kinds.Perm p.kinds ∧
      (∀ k ∈ p.kinds, G.labels.getD (kinds.getD k 0) (kinds.getD k 0) = G.labels.getD k k) ∧
      (∀ s ∈ p.squares, back.getD s 0 < p.squareCount ∧ squares.getD (back.getD s 0) 0 = s) ∧
      ∀ form ∈ forms.toList, (p.moveArmies back form).sorted ∈ forms)
      "the proof uses a symmetry outside the question's group"
    return ⟨fun _ mem => form_permuted renames alike undoes ▸ closed _
      (Std.HashSet.mem_toList.2 mem)⟩

/-- Write out the placements that have one of these forms. -/
def expand {property : Placement → Prop} (forms : List Armies)
    (iff : ∀ X, property X ↔ p.Fits X ∧ p.form G X ∈ forms) : Read (Listing property) := do
  if mostListed < (forms.map (·.arrangementCount)).sum then
    unsupported s!"a list of more than {mostListed} placements"
  let labels := p.kinds.map fun k => G.labels.getD k k
  let candidates := Std.HashSet.ofList <| forms.flatMap fun form =>
    (form.arrangements labels).filter fun A => p.armies G (p.deploy A) == A && A.sorted == form
  have mem_iff {A} : A ∈ candidates.toList ↔ ∃ form ∈ forms,
      A ∈ form.arrangements labels ∧ p.armies G (p.deploy A) = A ∧ A.sorted = form := by
    simp only [candidates, Std.HashSet.mem_toList, Std.HashSet.mem_ofList, List.contains_iff_mem,
      List.mem_flatMap, List.mem_filter, Bool.and_eq_true, beq_iff_eq]
  have same {A} (h : A ∈ candidates.toList) : p.armies G (p.deploy A) = A :=
    (mem_iff.1 h).elim fun _ h => h.2.2.1
  return {
    all := candidates.toList.map p.deploy
    nodup := List.pairwise_map.2 <| candidates.distinct_toList.imp_of_mem fun hA hB differ equal =>
      ne_of_beq_false differ (by rw [← same hA, equal, same hB])
    mem_iff := fun X => by
      rw [iff]
      refine ⟨fun mem => ?_, fun ⟨fits, known⟩ => ?_⟩
      · obtain ⟨A, hA, rfl⟩ := List.mem_map.1 mem
        obtain ⟨_, known, -, back, rfl⟩ := mem_iff.1 hA
        exact ⟨deploy_fits, by rwa [form, back]⟩
      · refine List.mem_map.2 ⟨p.armies G X, mem_iff.2 ⟨_, known, ?_, ?_, rfl⟩, deploy_armies fits⟩
        · rw [show labels = (p.armies G X).map (·.1) by rw [armies, List.map_map]; rfl]
          exact Armies.mem_arrangements (List.mergeSort_perm ..).symm
        · rw [deploy_armies fits] }

def members (X : Placement) : Read (Listing (p.InClass G X)) :=
  p.expand G (p.formsOfClass G X) fun _ => inClass_iff

end Problem
end Boardproof
