import Boardproof.Check.Classes
import Boardproof.Components.Run
import Boardproof.Endings.Hints
import Boardproof.Sweep.Run
/-! What a search or a sweep shows about the placements of a problem. -/

namespace Boardproof.Grounding

open Ending Formula Problem

variable {p : Problem} {wanted : Placement → Prop} (g : Grounding p wanted) (files : Files)

/-- The model's solutions and the wanted placements correspond one to one. -/
def listingOf (all : List Assignment) (exact : all.Nodup ∧ ∀ x, x ∈ all ↔ g.model.Solution x) :
    Listing wanted where
  all := all.map p.placementOf
  nodup := List.pairwise_map.2 <| exact.1.imp_of_mem fun {x y} hx hy differ same => differ <| by
    funext v
    by_cases lt : v < p.variableCount
    · rw [← assignmentOf_placementOf (a := x) v lt, same, assignmentOf_placementOf v lt]
    · have le := g.placements ▸ Nat.le_of_not_lt lt
      rw [((exact.2 x).1 hx).1 v le, ((exact.2 y).1 hy).1 v le]
  mem_iff X := by
    simp only [List.mem_map, exact.2]
    constructor
    · rintro ⟨x, ⟨-, a, agree, sat⟩, rfl⟩
      exact placementOf_congr (g.placements ▸ agree) ▸ g.wanted_of sat
    · intro h
      obtain ⟨a, sat, rfl⟩ := g.exists_assignment h
      refine ⟨p.assignmentOf (p.placementOf a), ⟨fun v le => ?_, a, fun v lt => ?_, sat⟩,
        placementOf_assignmentOf placementOf_fits⟩
      · simp [assignmentOf, Nat.not_lt.2 (g.placements ▸ le)]
      · exact (assignmentOf_placementOf v (g.placements ▸ lt)).symm

def stopped {α : Type} : Search.Stop → Read α
  | .at spots => reject s!"the variables {spots.members.map (· + 1)} are a solution"
  | .tooMany => unsupported s!"a list of more than {mostListed} placements"
  | .tooLong => unsupported "a search that takes it far more visits than are stated"
  | .confused => unsupported "this search"

/-- Tally the wanted placements by the value of a sum. With `refuting`, stop at any of them. -/
def runEnding (onlyBest : Bool) (ending : String × Json) (sum : Formula.Sum) (refuting := false) :
    Read { t : Tally // ∃ l : Listing wanted, t.Exact onlyBest l.all sum.value } :=
  within ending.1 do
  let M := g.model
  match matched : Matcher.terms? ⟨p, M, M.gateTable⟩ sum with
  | none => reject "the kernel's grounding lacks a gate that the measure calls for"
  | some measure =>
    let ⟨_, same⟩ ← Ending.rows M g.wellFormed files ending.2
    let result : { t : Tally // t.Counts onlyBest M measure } ←
      match ← readMethod M.placements ending with
      | .search advice =>
        let symmetries ← readSymmetries M measure p.variableImages ending.2
        match Search.tally g.wellFormed same symmetries advice refuting with
        | .ok t => pure ⟨t, t.2.imp fun _ h => ⟨h.1, h.2.1, h.2.2.weaken⟩⟩
        | .error stop => stopped stop
      | .sweep along =>
        ensure (along.mergeSort == List.range M.placements) "each placement variable must come once"
        (Sweep.tally onlyBest g.wellFormed same measure along).elim (unsupported "this sweep") pure
    return ⟨result.val, by
      obtain ⟨all, nodup, mem, exact⟩ := result.property
      refine ⟨g.listingOf all ⟨nodup, mem⟩, exact.map fun x _ => ?_⟩
      have ⟨agree, gates⟩ := extend_spec g.wellFormed x
      rw [← placementOf_congr (g.placements ▸ agree)]
      exact (Matcher.terms?_value (m := ⟨p, M, M.gateTable⟩) gates matched).symm⟩

theorem hasCount_of (l : Listing wanted) (test : Placement → Bool) {property : Placement → Prop}
    (same : ∀ X, wanted X → (test X ↔ property X)) :
    HasCount (fun X => wanted X ∧ property X) (l.all.countP test) :=
  ⟨l.all.filter test, l.nodup.filter _, fun X => by
    rw [List.mem_filter, l.mem_iff]; exact and_congr_right (same X),
      List.countP_eq_length_filter.symm⟩

def countByComponents (spec : Json) : Read { n // HasCount wanted n } := do
  let priorities ← (← spec.get "priorities").toNats
  let some ⟨n, counted⟩ := Components.count g.model g.wellFormed priorities
    | reject "components: the rows are not clauses on the placement variables"
  return ⟨n, by
    obtain ⟨all, nodup, mem, rfl⟩ := counted
    exact List.length_map p.placementOf ▸ (g.listingOf all ⟨nodup, mem⟩).hasCount⟩

def countBy (ending : String × Json) (refuting := false) : Read { n // HasCount wanted n } := do
  if let ("components", spec) := ending then return ← g.countByComponents spec
  let ⟨t, exact⟩ ← g.runEnding files true ending [] refuting
  let ⟨zero⟩ ← confirm (∀ entry ∈ t, entry.1 ≤ 0) "the tally has a value"
  return ⟨t.ways 0, by
    obtain ⟨l, exact⟩ := exact
    rw [exact 0 fun _ => zero, List.countP_eq_length.2 fun _ _ => by rfl]
    exact l.hasCount⟩

/-- A sweep of all rows but one, which no solution of theirs reaches. -/
def refuteByObjective (spec : Json) (number : Nat) : Read (Confirmed (∀ X, ¬wanted X)) := do
  let some row := g.model.numberedRows[number]? | reject "the objective is no row of the model"
  let ⟨mem⟩ ← confirm (row ∈ g.model.rows) "the objective is a circuit"
  let some ⟨unreached⟩ := Sweep.outOfReach g.wellFormed row (← readOrder spec)
    | reject "the sweep does not show that the objective is out of reach"
  return ⟨fun X h => by
    obtain ⟨all, exact⟩ := exists_solutions g.model
    obtain ⟨x, listed, -⟩ := List.mem_map.1 (((g.listingOf all exact).mem_iff X).2 h)
    exact unreached mem x ((exact.2 x).1 listed)⟩

def refuteBy (ending : String × Json) : Read (Confirmed (∀ X, ¬wanted X)) := do
  if let number + 1 ← (ending.2.getD "objective" (.int 0)).toNat then
    return ← g.refuteByObjective ending.2 number
  let ⟨n, counted⟩ ← g.countBy files ending (refuting := true)
  let ⟨zero⟩ ← confirm (n = 0) "there is a solution where the evidence says that there is none"
  return ⟨fun X h => by
    obtain ⟨all, -, mem, length⟩ := counted
    exact List.ne_nil_of_mem ((mem X).2 h) (List.length_eq_zero_iff.1 (length.trans zero))⟩

/-- For each value of the measure, the number of wanted placements that have it. -/
def tallyBy (ending : String × Json) (m : Measure) : Read { t : Tally //
    ∀ value, HasCount (fun X => wanted X ∧ p.value X m = value) (t.ways value) } := do
  let ⟨can⟩ ← groundable p m
  let ⟨t, exact⟩ ← g.runEnding files false ending (g.forms.counted m)
  return ⟨t, fun value => by
    obtain ⟨l, exact⟩ := exact
    rw [exact value nofun]
    exact hasCount_of l _ fun X h => by
      simp only [count_counted can (g.solves X h).orderly, beq_iff_eq]⟩

/-- Confirm that no wanted placement beats `value`, and count those that have it. -/
def bestBy (ending : String × Json) (m : Measure) (sense : Sense) (value : Nat) :
    Read { n // (∀ X, ¬(wanted X ∧ sense.Better (p.value X m) value)) ∧
      HasCount (fun X => wanted X ∧ p.value X m = value) n } := do
  let ⟨can⟩ ← groundable p m
  let sum := g.forms.counted m
  -- A better placement has a higher score.
  let scored := match sense with | .max => sum | .min => sum.negate
  let top := match sense with | .max => value | .min => totalWeight sum - value
  let ⟨t, exact⟩ ← g.runEnding files true ending scored
  let ⟨⟨possible, highest⟩⟩ ← confirm (value ≤ totalWeight sum ∧ ∀ entry ∈ t, entry.1 ≤ top)
    "the witness does not have the best value"
  return ⟨t.ways top, by
    obtain ⟨l, exact⟩ := exact
    have score (X) (h : wanted X) : (scored.value X = top ↔ p.value X m = value) ∧
        (sense.Better (p.value X m) value → top < scored.value X) := by
      have : sum.value X = _ := count_counted can (g.solves X h).orderly
      have := sum.value_negate X
      cases sense <;> simp only [scored, top, Sense.Better] <;> omega
    refine ⟨fun X ⟨h, better⟩ => ?_,
      exact top (fun _ => highest) ▸ hasCount_of l _ fun X h => beq_iff_eq.trans (score X h).1⟩
    exact exact.unreached (fun entry mem =>
      Nat.lt_of_le_of_lt (highest entry mem) ((score X h).2 better))
      ((l.mem_iff X).2 h)⟩

/-- Every wanted placement, by a search that takes what advice the ending has for it. -/
def listBy (ending : String × Json) : Read (Listing wanted) := within ending.1 do
  let advice ← match ← readMethod g.model.placements ending with
    | .search advice => pure advice
    | .sweep along => pure { order := along }
  let ⟨_, same⟩ ← Ending.rows g.model g.wellFormed files ending.2
  match Search.solutions g.wellFormed same advice mostListed with
  | .ok ⟨all, exact⟩ => return g.listingOf all exact
  | .error stop => stopped stop

def examplesOf (p : Problem) (l : Listing wanted) : Examples wanted p where
  listed := l.all.map fun X => (List.range p.variableCount).filter (p.assignmentOf X)
  complete cover := do
    let ⟨all⟩ ← confirmAll l.all _ cover.solution
    return ⟨fun X h => all X ((l.mem_iff X).2 h)⟩

end Boardproof.Grounding
