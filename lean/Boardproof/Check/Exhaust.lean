import Boardproof.Check.Evidence
import Boardproof.Ground.Grounding
import Boardproof.Proof.Symmetry
import Boardproof.Spec.Read.Group
/-!
What an exhaustive proof shows.

Call a placement *covered* if it is accounted for: none is in a bound, and in a list those are that
are in the class of a listed one. If some wanted placement is not covered, take one that is least in
the proof's order. It differs from each listed solution, and no symmetry makes it smaller. So it
satisfies every row of the proof, which the refutation shows to be impossible.
-/
namespace Boardproof
open Problem

/-- What `X` has on the image of each piece. -/
def Problem.permuted (p : Problem) (map : BoardMap) (X : Placement) : Placement :=
  fun q => p.Has q && X (map.image q)

/-- A symmetry as evidence gives it: the squares are permuted, and then the kinds. -/
def Problem.symmetry? (p : Problem) (squares kinds : List Nat) : Option BoardMap := do
  guard (squares.mergeSort = p.squares ∧ kinds.mergeSort = p.kinds)
  let map ← p.boardMap? squares
  return ⟨squares, map.kinds.map fun (kind, sites) => (kinds.getD kind 0, sites)⟩

/-- The image of each placement variable. -/
def Problem.table (p : Problem) (map : BoardMap) : List Nat :=
  (List.range p.variableCount).map fun v => p.variableOf (map.image (p.pieceOf v))

/-- The same for a symmetry that evidence gives. Nothing rests on this. -/
def Problem.variableImages (p : Problem) (squares kinds : List Nat) : List Nat :=
  (p.symmetry? squares kinds).elim [] p.table

theorem Problem.mem_everywhere {p : Problem} {q : Piece} : q ∈ p.everywhere p.kinds ↔ p.Has q := by
  simp [Has, Stock.kinds]

def Problem.listed (p : Problem) (variables : List Nat) : Placement :=
  p.placementOf variables.contains

/-- What a proof may use: solutions that are covered, and maps that keep the uncovered so. -/
structure Cover (p : Problem) (covered : Placement → Prop) where
  solution (X : Placement) : Read (Confirmed (covered X))
  symmetry (map : BoardMap) : Read (Confirmed (∀ X, covered (p.permuted map X) → covered X))

def Cover.nothing (p : Problem) : Cover p fun _ => False :=
  ⟨fun _ => reject "a solution is allowed only in a count", fun _ => pure ⟨fun _ h => h⟩⟩

theorem exists_least {α : Type} {P : α → Prop} (size : α → Nat) {x : α} (h : P x) :
    ∃ y, P y ∧ ∀ z, P z → size y ≤ size z := by
  induction e : size x using Nat.strongRecOn generalizing x with
  | _ n ih =>
    by_cases smaller : ∃ z, P z ∧ size z < n
    · exact smaller.elim fun z hz => ih _ hz.2 hz.1 rfl
    · exact ⟨x, h, fun z hz => e ▸ Nat.not_lt.1 fun less => smaller ⟨z, hz, less⟩⟩

namespace Grounding
variable {p : Problem} {wanted covered : Placement → Prop} (g : Grounding p wanted)

/-- What the map does to the variables, if it is a symmetry of the rows. -/
def variableMap (map : BoardMap) : Read { σ : Nat → Nat // ∀ a, g.model.SatisfiedBy a →
    ∃ b, Agree g.model.placements b (a ∘ σ) ∧ g.model.SatisfiedBy b ∧
      p.placementOf b = p.permuted map (p.placementOf a) } := do
  let images := g.model.images (p.table map)
  let σ (v : Nat) := images.getD v v
  let image := map.image
  let ⟨acts⟩ ← confirm
    (∀ q ∈ p.everywhere p.kinds, p.Has (image q) ∧ σ (p.variableOf q) = p.variableOf (image q))
    "a symmetry takes a site off the board"
  let ⟨test⟩ ← confirm (g.model.keepsRows σ) "the statement's rows do not map onto themselves"
  return ⟨σ, fun a h => by
    obtain ⟨b, agree, sat, -⟩ := h.exists_image test
    refine ⟨b, agree, sat, ?_⟩
    rw [placementOf_congr (g.placements ▸ agree)]
    funext q
    by_cases has : p.Has q
    · have ⟨inside, same⟩ := acts q (mem_everywhere.2 has)
      show (p.Has q && a (σ _)) = (p.Has q && (p.Has (image q) && a (p.variableOf (image q))))
      rw [same, decide_eq_true inside, Bool.true_and]
    · simp [placementOf, permuted, has]⟩

def keeps (map : BoardMap) : Read (Confirmed (∀ X, wanted X → wanted (p.permuted map X))) := do
  let ⟨_, maps⟩ ← g.variableMap map
  return ⟨fun X h => by
    obtain ⟨a, sat, rfl⟩ := g.exists_assignment h
    obtain ⟨b, -, sat, same⟩ := maps a sat
    exact same ▸ g.wanted_of sat⟩

def Uncovered (covered : Placement → Prop) (a : Assignment) : Prop :=
  g.model.SatisfiedBy a ∧ ¬covered (p.placementOf a)

def Least (covered : Placement → Prop) (order : List Literal) (a : Assignment) : Prop :=
  g.Uncovered covered a ∧ ∀ b, g.Uncovered covered b → rank order a ≤ rank order b

def leastRow (cover : Cover p covered) (order : List Literal) :
    Assumption → Read { r : Row // ∀ x, g.Least covered order x → r.Holds x }
  | .symmetry squares kinds length => do
    let some map := p.symmetry? squares kinds | reject "a symmetry is not a permutation"
    let ⟨σ, maps⟩ ← g.variableMap map
    let ⟨closed⟩ ← cover.symmetry map
    let ⟨plain⟩ ← confirm (Row.Below ⟨binary order, 0⟩ g.model.placements)
      "the order has a variable that is no placement variable"
    return ⟨leaderRow σ (order.take length), fun x ⟨⟨sat, uncovered⟩, least⟩ => by
      obtain ⟨b, agree, sat, same⟩ := maps x sat
      have ranks : rank order b = rank order (x ∘ σ) := congrArg List.sum <|
        List.map_congr_left fun t mem => by simp only [Literal.value_congr (plain t mem) agree]
      exact leaderRow_holds
        (rank_take _ (ranks ▸ least b ⟨sat, fun h => uncovered (closed _ (same ▸ h))⟩))⟩
  | .cut clause connection inside => do
    let ⟨r, _, holds⟩ ← g.model.cut clause connection inside
    return ⟨r, fun x least => holds x least.1.1⟩
  | .solution variables => do
    let ⟨known⟩ ← cover.solution (p.listed variables)
    let differs : Clause := (List.range p.variableCount).map fun v => ⟨v, !variables.contains v⟩
    return ⟨differs.toRow, fun x ⟨⟨_, uncovered⟩, _⟩ => Classical.byContradiction fun same => by
      refine uncovered (placementOf_congr (a := variables.contains) (fun v below => ?_) ▸ known)
      refine Decidable.byContradiction fun differ => same (Clause.toRow_holds.2 ?_)
      exact ⟨_, List.mem_map_of_mem (List.mem_range.2 below),
        beq_iff_eq.2 (Bool.eq_not_of_ne (Ne.symm differ))⟩⟩

def exhaust (cover : Cover p covered) (proof : Exhaustive) :
    Read (Confirmed (∀ X, wanted X → covered X)) := do
  let order := proof.order
  let judge : Judge g.model.variables (g.Least covered order) := fun assumption => do
    let ⟨r, holds⟩ ← g.leastRow cover order assumption
    let ⟨below⟩ ← confirm (r.Below g.model.variables)
      "the order has a variable that is not the model's"
    return ⟨r, fun x least _ agree => (Row.holds_congr below agree).2 (holds x least)⟩
  let state ← (State.start g.model g.wellFormed fun _ least => least.1.1).replay judge proof.steps
  let ⟨refuted⟩ ← (← state.refuteCubes judge proof.cubes).refute proof.refutation
  return ⟨fun X h => Classical.byContradiction fun uncovered => by
    obtain ⟨a, sat, rfl⟩ := g.exists_assignment h
    exact (exists_least (P := g.Uncovered covered) (rank order) ⟨sat, uncovered⟩).elim refuted⟩

end Grounding
end Boardproof
