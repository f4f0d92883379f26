import Boardproof.Proof.Connections
import Boardproof.Proof.Lrat
/-!
Replaying steps, cubes and refutations: "Steps" and "Exhaustive proofs" in `docs/specification/certificates.md`.
-/
namespace Boardproof

/-- A step whose row does not follow from earlier rows, but from what the proof is about. -/
inductive Assumption
  | symmetry (squares kinds : List Nat) (length : Nat)
  | solution (variables : List Nat)
  | cut (clause : Clause) (connection : Nat) (inside : List Nat)

/-- The row of a `cut` step. -/
def Model.cut (M : Model) (clause : Clause) (connection : Nat) (inside : List Nat) :
    Read { r : Row // r.Below M.variables ∧ ∀ a, M.SatisfiedBy a → r.Holds a } :=
  match found : M.connections[connection]? with
  | none => reject "there is no such connection"
  | some c => do
    let ⟨follows⟩ ← c.cut clause inside
    let ⟨below⟩ ← confirm (clause.toRow.Below M.variables) "a literal is not the model's"
    return ⟨clause.toRow, below, fun a h =>
      Clause.toRow_holds.2 (follows a (h.connections c (List.mem_of_getElem? found)))⟩

/-- Multipliers, each with the place of a row, which is one less than its id. -/
abbrev Citations := List (Nat × Nat)

inductive Step
  | define (var : Nat) (row : Row)
  | derive (row : Row) (own : Nat) (cited : Citations)
  | clause (clause : Clause) (cited : Citations)
  | order (literals : List Literal)
  | assume (assumption : Assumption)

def cite (rows : Array Row) (cited : Citations) : List (Nat × Row) :=
  cited.filterMap fun (times, place) => rows[place]?.map (times, ·)

theorem cite_holds {rows : Array Row} {cited : Citations} {a : Assignment}
    (h : ∀ r ∈ rows, r.Holds a) : ∀ entry ∈ cite rows cited, entry.2.Holds a := by
  simp only [cite, List.mem_filterMap, Option.map_eq_some_iff]
  rintro _ ⟨_, -, r, found, rfl⟩
  exact h r (Array.mem_of_getElem? found)

structure Derived where
  variables : Nat
  rows : Array Row
  clauses : Array Clause

/-- `a` extends the first `n` variables of `x` so as to satisfy all that is derived, whatever
values later variables get. -/
def Derived.Extends (d : Derived) (n : Nat) (x a : Assignment) : Prop :=
  ∀ b, Agree d.variables b a → Agree n b x ∧ (∀ r ∈ d.rows, r.Holds b) ∧ ∀ c ∈ d.clauses, c.Holds b

/-- What has been derived about the assignments that are `sought`, on their first `n` variables. -/
structure State (n : Nat) (sought : Assignment → Prop) extends Derived where
  sound : ∀ x, sought x → ∃ a, toDerived.Extends n x a

/-- The judge of assumptions: it gives a step's row only if all that is sought satisfies it. -/
abbrev Judge (n : Nat) (sought : Assignment → Prop) :=
  Assumption → Read { r : Row // ∀ x, sought x → ∀ b, Agree n b x → r.Holds b }

structure Cube where
  literals : List Literal
  steps : List Step
  refutation : ByteArray

theorem forall_mem_push {α : Type} {P : α → Prop} {xs : Array α} {x : α} (old : ∀ y ∈ xs, P y)
    (new : P x) : ∀ y ∈ xs.push x, P y :=
  fun y mem => (Array.mem_push.1 mem).elim (old y) (· ▸ new)

theorem forall_mem_appendList {α : Type} {P : α → Prop} {xs : Array α} {more : List α}
    (old : ∀ y ∈ xs, P y) (new : ∀ y ∈ more, P y) : ∀ y ∈ xs ++ more.toArray, P y :=
  fun y mem => (Array.mem_append.1 mem).elim (old y) fun mem => new y (List.mem_toArray.1 mem)

namespace State
variable {n : Nat} {sought : Assignment → Prop}

def start (M : Model) (wf : M.WellFormed) (h : ∀ x, sought x → M.SatisfiedBy x) :
    State M.variables sought :=
  ⟨⟨M.variables, M.firstRows.toArray, #[]⟩, fun x hx => ⟨x, fun _ agree =>
    ⟨agree, fun r mem => (wf.satisfiedBy_congr agree (h x hx)).firstRows r (List.mem_toArray.1 mem),
      by simp⟩⟩⟩

def addRow (s : State n sought) (r : Row)
    (follows : ∀ x, sought x → ∀ b, Agree n b x → (∀ r ∈ s.rows, r.Holds b) → r.Holds b) :
    State n sought :=
  ⟨{ s.toDerived with rows := s.rows.push r }, fun x hx => (s.sound x hx).imp fun _ ext b agree =>
    have ⟨same, rows, clauses⟩ := ext b agree
    ⟨same, forall_mem_push rows (follows x hx b same rows), clauses⟩⟩

def addClause (s : State n sought) (c : Clause)
    (follows : ∀ x, sought x → ∀ b, Agree n b x → (∀ r ∈ s.rows, r.Holds b) → c.Holds b) :
    State n sought :=
  ⟨{ s.toDerived with rows := s.rows.push c.toRow, clauses := s.clauses.push c },
    fun x hx => (s.sound x hx).imp fun _ ext b agree =>
      have ⟨same, rows, clauses⟩ := ext b agree
      ⟨same, forall_mem_push rows (Clause.toRow_holds.2 (follows x hx b same rows)),
        forall_mem_push clauses (follows x hx b same rows)⟩⟩

def define (s : State n sought) (r : Row) (below : r.Below s.variables) : State n sought where
  variables := s.variables + 1
  rows := s.rows ++ (r.definition s.variables).toArray
  clauses := s.clauses
  sound x hx := by
    obtain ⟨a, ext⟩ := s.sound x hx
    refine ⟨fun v => if v = s.variables then r.Holds a else a v, fun b agree => ?_⟩
    have old : Agree s.variables b a :=
      fun v h => (agree v (Nat.lt_succ_of_lt h)).trans (if_neg (by omega))
    have ⟨same, rows, clauses⟩ := ext b old
    refine ⟨same, forall_mem_appendList rows (Row.definition_holds ?_), clauses⟩
    simp [agree s.variables (Nat.lt_succ_self _), Row.holds_congr below old]

def step (judge : Judge n sought) (s : State n sought) : Step → Read (State n sought)
  | .define var r => do
    ensure (var == s.variables) s!"the next new variable is {s.variables + 1}"
    let ⟨below⟩ ← confirm (r.Below s.variables) "a literal names no existing variable"
    return s.define r below
  | .derive r own cited => do
    let ⟨test⟩ ← confirm (contradictory ((own, r.negation) :: cite s.rows cited) [])
      "the row does not follow from the rows given"
    return s.addRow r fun _ _ b _ rows => Decidable.byContradiction fun fails => by
      simpa [Clause.Holds] using
        contradictory_sound test
          (List.forall_mem_cons.2 ⟨Row.negation_holds.2 fails, cite_holds rows⟩)
  | .clause c cited => do
    let ⟨test⟩ ← confirm (contradictory (cite s.rows cited) c)
      "the clause does not follow from the rows given"
    return s.addClause c fun _ _ _ _ rows => contradictory_sound test (cite_holds rows)
  | .order _ => pure s
  | .assume assumption => do
    let ⟨r, holds⟩ ← judge assumption
    if let .cut c .. := assumption then
      let ⟨isClause⟩ ← confirm (r = c.toRow) "the row is not the clause"
      return s.addClause c fun x hx b same _ => Clause.toRow_holds.1 (isClause ▸ holds x hx b same)
    return s.addRow r fun x hx b same _ => holds x hx b same

def replay (judge : Judge n sought) (s : State n sought) (steps : List Step) :
    Read (State n sought) :=
  steps.zipIdx.foldlM (init := s) fun s (step, i) => within s!"step {i + 1}" (s.step judge step)

/-- With no refutation, one of the clauses must be empty. -/
def refute (s : State n sought) (refutation : Option ByteArray) :
    Read (Confirmed (∀ x, ¬sought x)) := do
  let ⟨refuted⟩ : Confirmed (∀ a, ¬∀ c ∈ s.clauses, c.Holds a) ← match refutation with
    | some bytes => within "refute" (Lrat.refute s.clauses bytes)
    | none => do
      let ⟨empty⟩ ← confirm ([] ∈ s.clauses) "the proof reaches no contradiction"
      pure ⟨fun _ all => by simpa [Clause.Holds] using all [] empty⟩
  return ⟨fun x hx => (s.sound x hx).elim fun a ext => refuted a (ext a fun _ _ => rfl).2.2⟩

/-- The clause holds in every extension of what is sought. -/
def Implies (s : State n sought) (c : Clause) : Prop :=
  ∀ x a, sought x → s.Extends n x a → ∀ b, Agree s.variables b a → c.Holds b

/-- Refute a cube, in a proof of its own that seeks the extensions in which the cube is true. -/
def refuteCube (judge : Judge n sought) (s : State n sought) (cube : Cube) :
    Read { c : Clause // s.Implies c } := do
  let ⟨below⟩ ← confirm (∀ l ∈ cube.literals, l.var < s.variables)
    "a literal names no existing variable"
  let inside (a : Assignment) := (∃ x, sought x ∧ s.Extends n x a) ∧ ∀ l ∈ cube.literals, l.value a
  let units : List Clause := cube.literals.map ([·])
  let first : State s.variables inside :=
    ⟨⟨s.variables, s.rows ++ (units.map (·.toRow)).toArray, s.clauses ++ units.toArray⟩, by
      rintro a ⟨⟨x, -, ext⟩, holds⟩
      refine ⟨a, fun b agree => ?_⟩
      have ⟨_, rows, clauses⟩ := ext b agree
      have new : ∀ c ∈ units, c.Holds b := List.forall_mem_map.2 fun l mem =>
        ⟨l, List.mem_singleton_self l,
          (Literal.value_congr (below l mem) agree).trans (holds l mem)⟩
      exact ⟨agree, forall_mem_appendList rows (by simpa using new),
        forall_mem_appendList clauses new⟩⟩
  let inner : Judge s.variables inside := fun assumption => do
    let ⟨r, holds⟩ ← judge assumption
    return ⟨r, fun a ⟨⟨x, hx, ext⟩, _⟩ b agree => holds x hx b (ext b agree).1⟩
  let ⟨empty⟩ ← (← first.replay inner cube.steps).refute cube.refutation
  return ⟨cube.literals.map (·.negate), fun x a hx ext b agree => by
    have : ¬∀ l ∈ cube.literals, l.value a := fun all => empty a ⟨⟨x, hx, ext⟩, all⟩
    obtain ⟨l, mem, value⟩ : ∃ l ∈ cube.literals, l.value a = false := by simpa using this
    exact ⟨l.negate, List.mem_map_of_mem mem, by
      simp [Literal.value_congr (below l mem) agree, value]⟩⟩

def refuteCubes (judge : Judge n sought) (s : State n sought) (cubes : List Cube) :
    Read (State n sought) := do
  let found ← cubes.zipIdx.mapM fun (cube, i) => within s!"cube {i + 1}" (s.refuteCube judge cube)
  return ⟨{ s.toDerived with clauses := s.clauses ++ (found.map (·.1)).toArray },
    fun x hx => (s.sound x hx).imp fun a ext b agree =>
      have ⟨same, rows, clauses⟩ := ext b agree
      ⟨same, rows,
        forall_mem_appendList clauses (List.forall_mem_map.2 fun c _ => c.2 x a hx ext b agree)⟩⟩

end State
end Boardproof
