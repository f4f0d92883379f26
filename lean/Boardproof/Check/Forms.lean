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
  (G.maps.map fun map => p.form G (X.moved map)).eraseDups

def deploy (armies : Armies) : Placement :=
  fun q => p.Has q && armies[q.kind]?.any (·.2.contains q.square)

/-- What a map does to the armies of one label: their new label, and each new site with its old. -/
abbrev Carriage := Nat × List (Square × Square)

def carry (carriage : Nat → Carriage) (armies : Armies) : Armies :=
  armies.map fun (label, army) =>
    ((carriage label).1, ((carriage label).2.filter (army.contains ·.2)).map (·.1))

/-- The map does to the armies of this kind what the carriage says. -/
def Carries (map : BoardMap) (image kind : Kind) (carriage : Carriage) : Prop :=
  carriage.1 = G.labels.getD image image ∧ carriage.2.map (·.1) = List.range (p.siteCount image) ∧
    ∀ site ∈ carriage.2, site.2 < p.siteCount kind ∧ map.image ⟨kind, site.2⟩ = ⟨image, site.1⟩

instance {map : BoardMap} {image kind : Kind} {carriage : Carriage} :
    Decidable (p.Carries G map image kind carriage) := instDecidableAnd

variable {p G} {X Y : Placement}

theorem inClass_iff : p.InClass G X Y ↔ p.Fits Y ∧ p.form G Y ∈ p.formsOfClass G X := by
  simp only [InClass, formsOfClass, List.mem_eraseDups, List.mem_map, form, Armies.sorted_eq]

theorem deploy_fits {armies : Armies} : p.Fits (p.deploy armies) :=
  fun _ h => of_decide_eq_true (Bool.and_eq_true_iff.1 h).1

theorem deploy_armies (fits : p.Fits X) : p.deploy (p.armies G X) = X := by
  funext q
  by_cases has : p.Has q
  · simp [deploy, armies, Stock.kinds, has, has.1, has.2]
  · simpa [deploy, has] using mt (fits q) has

/-- Carrying the armies undoes a permutation, but for their order. -/
theorem form_permuted {map : BoardMap} {image : Kind → Kind} {carriage : Nat → Carriage}
    (renames : (p.kinds.map image).Perm p.kinds)
    (carries : ∀ k ∈ p.kinds, p.Carries G map (image k) k (carriage (G.labels.getD k k))) :
    (carry carriage (p.form G (p.permuted map X))).sorted = p.form G X := by
  refine Armies.sorted_eq.2
    (((List.mergeSort_perm ..).map _).trans (.trans (.of_eq ?_) (renames.map _)))
  rw [armies, List.map_map, List.map_map]
  refine List.map_congr_left fun k hk => ?_
  have ⟨label, sites, undoes⟩ := carries k hk
  refine Prod.ext label ?_
  simp only [Function.comp, ← sites, List.filter_map]
  refine congrArg _ (List.filter_congr fun site mem => ?_)
  have ⟨inside, same⟩ := undoes site mem
  have has : p.Has ⟨k, site.2⟩ := ⟨List.mem_range.1 hk, inside⟩
  simp [permuted, has, same, inside]

variable (p G)

/-- The placements that have one of these forms, as the cover of a proof. -/
def cover (forms : Std.HashSet Armies) : Cover p (p.form G · ∈ forms) where
  solution _ := confirm _ "the placement breaks the statement"
  symmetry map := do
    let image (k : Kind) := (map.kinds.getD k default).1
    let carriages : List (Nat × Carriage) := p.kinds.map fun k =>
      let sites := (map.kinds.getD k default).2.toList.zipIdx.mergeSort (·.1 ≤ ·.1)
      (G.labels.getD k k, G.labels.getD (image k) (image k), sites)
    let carriage (label : Nat) := (carriages.lookup label).getD default
    let ⟨⟨renames, carries, closed⟩⟩ ← confirm ((p.kinds.map image).Perm p.kinds ∧
      (∀ k ∈ p.kinds, p.Carries G map (image k) k (carriage (G.labels.getD k k))) ∧
      ∀ form ∈ forms.toList, (carry carriage form).sorted ∈ forms)
      "the proof uses a symmetry outside the question's group"
    return ⟨fun _ mem => form_permuted renames carries ▸ closed _ (Std.HashSet.mem_toList.2 mem)⟩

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
