import Boardproof.Ground.Match
import Boardproof.Ground.Maximal
import Boardproof.Ground.Rules
import Boardproof.Proof.Distinct
import Boardproof.Proof.Flood
import Boardproof.Spec.Claim
/-! Confirming that a hinted model says just what the problem does, and adding a question's rows. -/
namespace Boardproof
open Formula Problem

instance {p : Problem} {X : Placement} {rule : Rule} : Decidable (p.Obeys X rule) := by
  cases rule
  case nonAttacking kinds _ =>  -- written out, so that the pieces are found only once
    exact let present := p.present X kinds
      @List.decidableBAll _ _ (fun _ => present.decidableBAll _) present
  all_goals unfold Obeys; infer_instance

instance {p : Problem} {X : Placement} {route : Route} : Decidable (p.Draws X route) :=
  let moves := ((p.everywhere [route.kind]).filter X).map p.under  -- found only once
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _ ∧ _ ∧
      Connected (· ∈ p.unbarred.filter (0 < p.degree X route ·)) fun s t => [s, t] ∈ moves)
    ⟨fun ⟨a, b, c, d, e, f⟩ => Draws.mk a b c d e f, fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩⟩

def Problem.isLawful (p : Problem) (X : Placement) : Bool :=
  (∀ kinds ∈ p.rivals, ∀ s ∈ p.squares, p.occupants X kinds s ≤ 1) ∧ (∀ q ∈ p.givens, X q) ∧
    (∀ q ∈ p.inArea p.kinds p.barred, X q = false) ∧
    (∀ route ∈ p.routes, p.isLone route ∨ p.Draws X route) ∧ ∀ rule ∈ p.rules, p.Obeys X rule

theorem Problem.lawful_iff {p : Problem} {X : Placement} :
    p.Lawful X ↔ p.Fits X ∧ p.isLawful X := by
  rw [isLawful, decide_eq_true_iff]
  exact ⟨fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩, fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩⟩

/-- The test for a solution, straight from the specification. -/
def Problem.allows (p : Problem) (X : Placement) : Bool :=
  p.isLawful X && (p.everywhere p.maximal).all fun q => X q || !(p.Has q && p.isLawful (X.add q))

theorem Problem.solution_iff {p : Problem} {X : Placement} :
    p.Solution X ↔ p.Fits X ∧ p.allows X := by
  rw [solution_iff_maximal, lawful_iff, allows, Bool.and_eq_true, and_assoc, List.all_eq_true]
  refine and_congr_right fun fits => and_congr_right fun _ => forall_congr' fun q => ?_
  rw [lawful_iff, fits_add fits]
  grind

/-- A model whose satisfying assignments are just the `wanted` placements. -/
structure Grounding (p : Problem) (wanted : Placement → Prop) where
  model : Model
  forms : p.Forms
  test : Placement → Bool
  wellFormed : model.WellFormed
  placements : model.placements = p.variableCount
  rows_iff : ∀ a, model.GatesHold a →
    ((∀ row ∈ model.rows, row.Holds a) ∧ (∀ c ∈ model.connections, c.Holds a) ↔
      wanted (p.placementOf a))
  test_iff : ∀ X, wanted X ↔ p.Fits X ∧ test X
  solves : ∀ X, wanted X → p.Solution X

def sameRows (one other : List Threshold) : Bool :=
  let within (rows known : List Threshold) := rows.all (Std.HashSet.ofList known).contains
  let (one, other) := (one.map (·.tidy), other.map (·.tidy))
  within one other && within other one

theorem sameRows_sound {one other : List Threshold} {a : Assignment} (h : sameRows one other) :
    (∀ t ∈ one, t.Holds a) ↔ ∀ t ∈ other, t.Holds a := by
  simp only [sameRows, Bool.and_eq_true, List.all_eq_true, Std.HashSet.contains_ofList,
    List.contains_iff_mem] at h
  have tidy (rows : List Threshold) :
      (∀ t ∈ rows, t.Holds a) ↔ ∀ t ∈ rows.map (·.tidy), t.Holds a := by
    simp only [List.forall_mem_map, Threshold.tidy_holds]
  rw [tidy one, tidy other]
  exact ⟨fun all t mem => all t (h.2 t mem), fun all t mem => all t (h.1 t mem)⟩

def matchRows (p : Problem) (M : Model) (formulas : List Formula) : Read { rows : List Threshold //
    ∀ a, M.GatesHold a → ((∀ t ∈ rows, t.Holds a) ↔ formulas.all (eval (p.placementOf a))) } :=
  match found : Matcher.rows? ⟨p, M, M.gateTable⟩ formulas with
  | some rows =>
    pure ⟨rows, fun _ gates => Matcher.rows?_hold (m := ⟨p, M, M.gateTable⟩) gates found⟩
  | none => reject "the kernel's grounding lacks a gate that the specification calls for"

/-- Confirm that the model's connections are these, whatever the order of their nodes and links. -/
def matchConnections (m : Matcher) (networks : List Network) : Read (Confirmed (∀ a,
    m.model.GatesHold a → ((∀ c ∈ m.model.connections, c.Holds a) ↔
      ∀ n ∈ networks, n.Holds (m.problem.placementOf a)))) := do
  let ⟨found, firsts, matched⟩ ← findAll networks (m.connection? · = some ·) fun n =>
    match m.connection? n with
    | some c => pure ⟨c, rfl⟩
    | none => reject "the kernel's grounding lacks a gate that a connection calls for"
  let ⟨⟨there, back⟩⟩ ← confirm
    ((∀ pair ∈ found, ∃ d ∈ m.model.connections, pair.2.followsFrom d) ∧
      ∀ c ∈ m.model.connections, ∃ pair ∈ found, c.followsFrom pair.2)
    "the kernel's connections are not those of the specification"
  return ⟨fun a gates => by
    have same {pair} (mem : pair ∈ found) := m.connection?_holds (m.encodes gates) (matched _ mem)
    rw [← firsts, List.forall_mem_map]
    refine ⟨fun all pair mem => ?_, fun all c mem => ?_⟩
    · obtain ⟨d, listed, follows⟩ := there pair mem
      exact (same mem).1 (Connection.holds_of_followsFrom follows (all d listed))
    · obtain ⟨pair, listed, follows⟩ := back c mem
      exact Connection.holds_of_followsFrom follows ((same listed).2 (all pair listed))⟩

/-- The rows of the rule `maximal`, given `rows` that hold of just the lawful placements. -/
def Problem.groundMaximal (p : Problem) (M : Model) (rows : List Threshold) (wf : M.WellFormed)
    (placements : M.placements = p.variableCount)
    (lawful : ∀ a, M.GatesHold a →
      ((∀ t ∈ rows, t.Holds a) ∧ (∀ c ∈ M.connections, c.Holds a) ↔ p.Lawful (p.placementOf a))) :
    Read { more : List Formula // ∀ X, p.Lawful X → (more.all (eval X) ↔ p.Maximal X) } := do
  if none : p.maximal = [] then return ⟨[], by simp [Maximal, none]⟩ else
  -- They are made from the other rows just as the kernel wrote them.
  let ours := Std.HashSet.ofList (rows.map (·.tidy))
  let earlier := M.rows.filter (ours.contains ·.tidy)
  let ⟨⟨same, unconnected, plain, known⟩⟩ ← confirm (sameRows earlier rows ∧ M.connections.isEmpty ∧
    (∀ t ∈ earlier, ∀ l ∈ t.literals, l.var < p.variableCount) ∧ ∀ k ∈ p.maximal, k < p.kindCount)
    "the rule maximal goes only with rules that count directly"
  unless earlier.all (allNew {} <| ·.literals.map (·.var)) do
    unsupported "the rule maximal beside a row that has a variable and its negation"
  return ⟨p.maximalRows earlier, fun X => all_maximalRows known plain fun Y fits => by
    obtain ⟨a, agree, gates⟩ := wf.exists_gates (p.assignmentOf Y)
    rw [placements] at agree
    have := lawful a gates
    rw [placementOf_congr agree, placementOf_assignmentOf fits, ← sameRows_sound same] at this
    rw [← this, List.isEmpty_iff.1 unconnected, and_iff_left (by simp)]
    exact forall_congr' fun t => forall_congr' fun mem => Threshold.holds_congr (plain t mem) agree⟩

def Problem.ground (p : Problem) (M : Model) (choose : Numbering → p.Forms) :
    Read (Grounding p p.Solution) := do
  let ⟨can⟩ ← confirm p.CanGroundRules "a rule or a route does not suit its kinds or its squares"
  let ⟨⟨wellFormed, placements⟩⟩ ← confirm (M.WellFormed ∧ M.placements = p.variableCount)
    "the kernel's grounding is malformed"
  let matcher : Matcher := ⟨p, M, M.gateTable⟩
  let forms := choose (matcher.numbering wellFormed placements)
  let ⟨rows, hold⟩ ← matchRows p M forms.rows
  let ⟨joined⟩ ← matchConnections matcher forms.networks
  have lawful (a) (gates : M.GatesHold a) := (and_congr (hold a gates) (joined a gates)).trans
    (all_rows can placementOf_fits)
  let ⟨formulas, maximal⟩ ← p.groundMaximal M rows wellFormed placements lawful
  let ⟨more, moreHold⟩ ← matchRows p M formulas
  let ⟨same⟩ ← confirm (sameRows M.rows (rows ++ more))
    "the kernel's rows are not those of the specification"
  return {
    model := M, forms, test := p.allows, wellFormed, placements
    rows_iff := fun a gates => by
      rw [sameRows_sound same, List.forall_mem_append, and_right_comm, lawful a gates,
        moreHold a gates, solution_iff_maximal]
      exact and_congr_right (maximal _)
    test_iff := fun _ => solution_iff
    solves := fun _ h => h }

namespace Grounding
variable {p : Problem} {wanted : Placement → Prop} (g : Grounding p wanted)

theorem wanted_of {a : Assignment} (h : g.model.SatisfiedBy a) : wanted (p.placementOf a) :=
  (g.rows_iff a h.gates).1 ⟨h.rows, h.connections⟩

theorem exists_assignment {X : Placement} (h : wanted X) :
    ∃ a, g.model.SatisfiedBy a ∧ p.placementOf a = X := by
  obtain ⟨a, agree, gates⟩ := g.wellFormed.exists_gates (p.assignmentOf X)
  have same : p.placementOf a = X :=
    (placementOf_congr (g.placements ▸ agree)).trans (placementOf_assignmentOf (g.solves X h).fits)
  have ⟨rows, connections⟩ := (g.rows_iff a gates).2 (same ▸ h)
  exact ⟨a, ⟨gates, rows, connections⟩, same⟩

def cast {other : Placement → Prop} (same : ∀ X, wanted X ↔ other X) : Grounding p other :=
  { g with
    rows_iff := fun a gates => (g.rows_iff a gates).trans (same _)
    test_iff := fun X => (same X).symm.trans (g.test_iff X)
    solves := fun X h => g.solves X ((same X).2 h) }

/-- Add rows, each unless the model has it already, which hold of just the placements that pass. -/
def restrict (passes : Placement → Bool) (formulas : List Formula)
    (same : ∀ X, wanted X → formulas.all (eval X) = passes X) :
    Read (Grounding p fun X => wanted X ∧ passes X) := do
  let ⟨more, hold⟩ ← matchRows p g.model formulas
  let model := { g.model with rows := g.model.rows ++ more.eraseDups.filter (· ∉ g.model.rows) }
  let ⟨wellFormed⟩ ← confirm model.WellFormed "the kernel's grounding is malformed"
  return { g with
    model, wellFormed
    test := fun X => g.test X && passes X
    rows_iff := fun a gates => by
      have split : (∀ t ∈ model.rows, t.Holds a) ↔
          (∀ t ∈ g.model.rows, t.Holds a) ∧ ∀ t ∈ more, t.Holds a := by
        simp only [model, List.forall_mem_append, List.mem_filter, List.mem_eraseDups,
          decide_eq_true_eq]
        refine and_congr_right fun old => ⟨fun new t mem => ?_, fun new t mem => new t mem.1⟩
        exact if known : t ∈ g.model.rows then old t known else new t ⟨mem, known⟩
      rw [split, and_right_comm, g.rows_iff a gates, hold a gates]
      exact and_congr_right fun h => by rw [same _ h]
    test_iff := fun X => by rw [g.test_iff, Bool.and_eq_true, and_assoc]
    solves := fun X h => g.solves X h.1 }

def groundable (p : Problem) (m : Measure) : Read (Confirmed (p.CanGround m)) :=
  confirm _ "readings need one piece a square"

def exactly (m : Measure) (value : Nat) :
    Read (Grounding p fun X => wanted X ∧ p.value X m = value) := do
  let ⟨can⟩ ← groundable p m
  let parts := g.forms.parts m
  let rows := parts.map (·.atLeast value) ++ parts.map (·.atMost value)
  let narrow ← g.restrict (p.value · m = value) rows
    fun X h => by
      have orderly := (g.solves X h).orderly
      simp only [List.all_append, List.all_map, Function.comp_def, Sum.eval_atLeast,
        Sum.eval_atMost,
        rows, parts, all_parts (test := (value ≤ ·)) can orderly,
          all_parts (test := (· ≤ value)) can orderly]
      rw [← Bool.decide_and, decide_eq_decide]
      omega
  return narrow.cast (by simp)

instance {sense : Sense} {new old : Nat} : Decidable (sense.Better new old) := by
  cases sense <;> exact Nat.decLt ..

def betterThan (m : Measure) (sense : Sense) (value : Nat) :
    Read (Grounding p fun X => wanted X ∧ sense.Better (p.value X m) value) := do
  let ⟨can⟩ ← groundable p m
  let row : Formula.Sum → Formula := match sense with
    | .max => Sum.atLeast (value + 1)
    | .min => Sum.lessThan value
  let narrow ← g.restrict (fun X => sense.Better (p.value X m) value) ((g.forms.parts m).map row)
    fun X h => by
      have orderly := (g.solves X h).orderly
      rw [← all_parts (forms := g.forms) (test := (sense.Better · value)) can orderly, List.all_map]
      refine List.all_congr rfl fun part => Bool.eq_iff_iff.2 ?_
      rw [decide_eq_true_iff]
      cases sense <;> simp [row, Sense.Better, Nat.succ_le_iff]
  return narrow.cast (by simp)

end Grounding
end Boardproof
