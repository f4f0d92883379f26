import Boardproof.Proof.Models
/-!
# The placement variables decide the gates

So a solution can be tested by working the gates out, and counted with or without them.
-/

namespace Boardproof.Ending

variable {M : Model} {a b x : Assignment}

def gateOf (M : Model) (v : Nat) : Option Threshold :=
  if v < M.placements then none else M.gates[v - M.placements]?

theorem gateOf_holds {v : Nat} {gate : Threshold} (gates : M.GatesHold a)
    (found : gateOf M v = some gate) : a v ↔ gate.Holds a := by
  obtain ⟨isGate, found⟩ := Option.ite_none_left_eq_some.1 found
  exact Nat.add_sub_cancel' (Nat.le_of_not_lt isGate) ▸ gates _ gate found

/-- The gates that these literals depend on, in increasing order. Nothing rests on it. -/
def gatesUnder (M : Model) (literals : List Literal) : List Nat :=
  let gates := List.range' M.placements M.gates.size
  let used := gates.foldr (init := Std.HashSet.ofList (literals.map (·.var))) fun v used =>
    match gateOf M v with
    | some gate => if used.contains v then used.insertMany (gate.literals.map (·.var)) else used
    | none => used
  gates.filter used.contains

def lookUp (values : Array Bool) : Assignment := (values.getD · false)

/-- The values of all the variables, from those that `x` gives the placement variables. -/
def evaluate (M : Model) (x : Assignment) : Array Bool :=
  M.gates.foldl (fun values gate => values.push (gate.Holds (lookUp values)))
    (.ofFn (n := M.placements) (x ·))

abbrev extend (M : Model) (x : Assignment) : Assignment := lookUp (evaluate M x)

theorem extend_spec (wf : M.WellFormed) (x : Assignment) :
    Agree M.placements (extend M x) x ∧ M.GatesHold (extend M x) := by
  have := Array.foldl_induction (as := M.gates) (init := .ofFn (n := M.placements) (x ·))
    (f := fun values gate => values.push (gate.Holds (lookUp values)))
    (fun n values => values.size = M.placements + n ∧ Agree M.placements (lookUp values) x ∧
      ∀ i < n, ∀ gate, M.gates[i]? = some gate →
        (lookUp values (M.placements + i) ↔ gate.Holds (lookUp values)))
    ⟨by simp, fun v h => by simp [lookUp, h], nofun⟩ ?_
  · exact ⟨this.2.1, fun i gate h => this.2.2 i (Array.getElem?_eq_some_iff.1 h).1 gate h⟩
  intro n values ⟨size, agree, gates⟩
  have old (new v) (h : v < values.size) : lookUp (values.push new) v = lookUp values v := by
    simp [lookUp, Array.getElem?_push, Nat.ne_of_lt h]
  refine ⟨by simp; omega, fun v h => (old _ v (by omega)).trans (agree v h),
    fun i le gate found => ?_⟩
  rw [Threshold.holds_of_same fun l mem =>
    old _ l.var (by have := wf.gates i gate found l mem; omega)]
  by_cases last : i = n
  · subst last
    obtain ⟨_, rfl⟩ := Array.getElem?_eq_some_iff.1 found
    simp [lookUp, ← size]
  · exact old _ (M.placements + i) (by omega) ▸ gates i (by omega) gate found

/-- Variables that include the inputs of their gates, and on which `a` obeys those gates. -/
def Obeys (M : Model) (a : Assignment) (among : Nat → Prop) : Prop :=
  ∀ v, among v → M.placements ≤ v → ∃ gate, gateOf M v = some gate ∧
    (∀ l ∈ gate.literals, among l.var) ∧ (a v ↔ gate.Holds a)

theorem eq_extend {among : Nat → Prop} (wf : M.WellFormed) (obeys : Obeys M a among)
    (agree : Agree M.placements a x) (v : Nat) : among v → a v = extend M x v := by
  induction v using Nat.strongRecOn with | _ v ih
  intro inside
  by_cases spot : v < M.placements
  · rw [agree v spot, (extend_spec wf x).1 v spot]
  obtain ⟨gate, found, closed, value⟩ := obeys v inside (by omega)
  rw [Bool.eq_iff_iff, value, gateOf_holds (extend_spec wf x).2 found]
  refine Threshold.holds_of_same fun l mem => ih _ ?_ (closed l mem)
  have := wf.gates _ gate (Option.ite_none_left_eq_some.1 found).2 l mem
  omega

theorem agree_extend (wf : M.WellFormed) (gates : M.GatesHold a) (agree : Agree M.placements a x) :
    Agree M.variables a (extend M x) := by
  refine eq_extend wf (fun v (lt : v < _ + _) le => ?_) agree
  have exists' : M.gates[v - M.placements]? = some M.gates[v - M.placements] :=
    Array.getElem?_eq_getElem _
  have found := (if_neg (Nat.not_lt.2 le)).trans (α := Option Threshold) (a := gateOf M v) exists'
  refine ⟨_, found, fun l mem => ?_, gateOf_holds gates found⟩
  have := wf.gates _ _ exists' l mem
  show _ < _ + _
  omega

theorem solution_iff (wf : M.WellFormed) : M.Solution x ↔
    (∀ v, M.placements ≤ v → x v = false) ∧ (∀ row ∈ M.rows, row.Holds (extend M x)) ∧
      ∀ c ∈ M.connections, c.Holds (extend M x) := by
  refine and_congr_right fun _ => ⟨fun ⟨a, agree, sat⟩ => ?_, fun ⟨rows, connections⟩ => ?_⟩
  · have := wf.satisfiedBy_congr (fun v lt => (agree_extend wf sat.gates agree v lt).symm) sat
    exact ⟨this.rows, this.connections⟩
  · exact ⟨_, (extend_spec wf x).1, (extend_spec wf x).2, rows, connections⟩

/-- The value of the measure for this placement. -/
def valueOf (M : Model) (measure : Terms) (x : Assignment) : Nat := weigh (extend M x) measure

end Boardproof.Ending
