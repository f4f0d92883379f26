import Boardproof.Spec.Connected
/-!
Literals, rows and models, as in `docs/specification/certificates.md`.

Variables count from 0 here, so the variable that a certificate calls `v` is `v - 1`.
-/
namespace Boardproof

abbrev Assignment := Nat → Bool

/-- The assignments give the same values to the first `n` variables. -/
def Agree (n : Nat) (a b : Assignment) : Prop := ∀ v, v < n → a v = b v

structure Literal where
  var : Nat
  positive : Bool
  deriving DecidableEq, Hashable, Inhabited

def Literal.value (a : Assignment) (l : Literal) : Bool := a l.var == l.positive

def Literal.negate (l : Literal) : Literal := ⟨l.var, !l.positive⟩

@[simp] theorem Literal.value_negate {a : Assignment} {l : Literal} :
    l.negate.value a = !l.value a := by
  cases h : a l.var <;> simp [value, negate, h]

/-! ## Weighted sums -/

/-- Literals, each with its weight. -/
abbrev Terms := List (Nat × Literal)

/-- The items, each with the weight 1. -/
def ones {α : Type} (items : List α) : List (Nat × α) := items.map (1, ·)

def totalWeight {α : Type} (terms : List (Nat × α)) : Nat := (terms.map (·.1)).sum

def Terms.negate (terms : Terms) : Terms := terms.map fun t => (t.1, t.2.negate)

/-- The total weight of the true literals. -/
def weigh (a : Assignment) (terms : Terms) : Nat :=
  (terms.map fun (weight, l) => if l.value a then weight else 0).sum

section
variable {a b : Assignment} {terms : Terms}

@[simp] theorem weigh_nil : weigh a [] = 0 := rfl

@[simp] theorem weigh_cons {t : Nat × Literal} :
    weigh a (t :: terms) = (if t.2.value a then t.1 else 0) + weigh a terms := by
  simp [weigh]

@[simp] theorem weigh_append {more : Terms} :
    weigh a (terms ++ more) = weigh a terms + weigh a more := by
  simp [weigh]

@[simp] theorem weigh_ones {literals : List Literal} :
    weigh a (ones literals) = literals.countP (·.value a) := by
  induction literals <;> simp_all [ones, List.countP_cons, Nat.add_comm]

@[simp] theorem weigh_mergeSort {le : Nat × Literal → Nat × Literal → Bool} :
    weigh a (terms.mergeSort le) = weigh a terms :=
  ((List.mergeSort_perm ..).map _).sum_nat

theorem weigh_negate (a : Assignment) (terms : Terms) :
    weigh a terms.negate + weigh a terms = totalWeight terms := by
  unfold Terms.negate totalWeight
  induction terms with
  | nil => rfl
  | cons t ts ih => cases h : t.2.value a <;> simp [h] <;> omega

theorem weigh_le (a : Assignment) (terms : Terms) : weigh a terms ≤ totalWeight terms :=
  weigh_negate a terms ▸ Nat.le_add_left ..

theorem weigh_congr (same : ∀ t ∈ terms, a t.2.var = b t.2.var) : weigh a terms = weigh b terms :=
  congrArg List.sum <| List.map_congr_left fun t mem => by simp [Literal.value, same t mem]

end

/-! ## Rows -/

/-- A row of a model, or the meaning of a gate: the true literals weigh at least `least`. -/
structure Threshold where
  terms : Terms
  least : Nat
  deriving DecidableEq, Hashable, Inhabited

namespace Threshold
variable {t : Threshold} {a b : Assignment}

def literals (t : Threshold) : List Literal := t.terms.map (·.2)

def Holds (t : Threshold) (a : Assignment) : Prop := t.least ≤ weigh a t.terms

instance : Decidable (t.Holds a) := Nat.decLe ..

theorem holds_of_same (same : ∀ l ∈ t.literals, a l.var = b l.var) : t.Holds a ↔ t.Holds b := by
  rw [Holds, weigh_congr (List.forall_mem_map.1 same), Holds]

def opposite (t : Threshold) : Threshold := ⟨t.terms.negate, totalWeight t.terms + 1 - t.least⟩

@[simp] theorem opposite_holds : t.opposite.Holds a ↔ ¬t.Holds a := by
  have := weigh_negate a t.terms
  simp only [opposite, Holds]
  omega

end Threshold

/-- The same with any integer on the right side, as steps derive it. -/
structure Row where
  terms : Terms
  least : Int
  deriving DecidableEq, Inhabited

def Row.Holds (r : Row) (a : Assignment) : Prop := r.least ≤ weigh a r.terms

instance {r : Row} {a : Assignment} : Decidable (r.Holds a) := Int.decLe ..

def Threshold.toRow (t : Threshold) : Row := ⟨t.terms, t.least⟩

@[simp] theorem Threshold.toRow_holds {t : Threshold} {a : Assignment} :
    t.toRow.Holds a ↔ t.Holds a :=
  Int.ofNat_le

/-! ## Connections -/

/-- Two nodes, which are joined if both are present and all the literals are true. -/
structure Link where
  one : Nat
  other : Nat
  literals : List Literal
  deriving DecidableEq, Hashable

/-- A constraint: the nodes that are present form at most one group. -/
structure Connection where
  /-- For each node, the literal which says that it is present. -/
  nodes : Array Literal
  links : List Link

namespace Connection
variable (c : Connection) (a : Assignment)

def Present (i : Nat) : Prop := c.nodes[i]?.any (·.value a)

def Joins (i j : Nat) : Prop :=
  ∃ link ∈ c.links, link.one = i ∧ link.other = j ∧ link.literals.all (·.value a)

def Holds : Prop := Connected (c.Present a) (c.Joins a)

def literals : List Literal := c.nodes.toList ++ c.links.flatMap (·.literals)

theorem holds_of_same {c : Connection} {a b : Assignment}
    (same : ∀ l ∈ c.literals, a l.var = b l.var) : c.Holds a ↔ c.Holds b := by
  obtain ⟨nodes, links⟩ := List.forall_mem_append.1 same
  have present : c.Present a = c.Present b := funext fun i => by
    cases found : c.nodes[i]? <;> simp only [Present, found, Option.any, Literal.value]
    rw [nodes _ (Array.mem_toList_iff.2 (Array.mem_of_getElem? found))]
  have joins : c.Joins a = c.Joins b := funext fun i => funext fun j => propext <|
    exists_congr fun link => and_congr_right fun mem => by
      simp +contextual [Literal.value, List.forall_mem_flatMap.1 links link mem]
  rw [Holds, present, joins, Holds]

end Connection

/-! ## Models -/

/-- Each gate's variable is true just when its threshold holds. Gate `i` is the variable
`placements + i`. -/
def GatesHold (placements : Nat) (gates : Array Threshold) (a : Assignment) : Prop :=
  ∀ i gate, gates[i]? = some gate → (a (placements + i) = true ↔ gate.Holds a)

/-- A grounded problem. The first `placements` variables say where pieces stand. -/
structure Model where
  placements : Nat
  gates : Array Threshold
  rows : List Threshold
  connections : List Connection := []
  /-- Rows that only repeat a connection by gates, each with its place among the kernel's rows. They
  are there for steps to cite. -/
  circuits : List (Nat × { row : Threshold //
    ∀ a, GatesHold placements gates a → (∀ c ∈ connections, c.Holds a) → row.Holds a }) := []

namespace Model

def variables (M : Model) : Nat := M.placements + M.gates.size

/-- Each gate reads earlier variables only, and all else reads variables that exist. -/
structure WellFormed (M : Model) : Prop where
  gates : ∀ i gate, M.gates[i]? = some gate → ∀ l ∈ gate.literals, l.var < M.placements + i
  rows : ∀ row ∈ M.rows, ∀ l ∈ row.literals, l.var < M.variables
  connections : ∀ c ∈ M.connections, ∀ l ∈ c.literals, l.var < M.variables

def GatesHold (M : Model) (a : Assignment) : Prop := Boardproof.GatesHold M.placements M.gates a

structure SatisfiedBy (M : Model) (a : Assignment) : Prop where
  gates : M.GatesHold a
  rows : ∀ row ∈ M.rows, row.Holds a
  connections : ∀ c ∈ M.connections, c.Holds a

/-- The rows in the kernel's order, with the circuits among them. -/
def numberedRows (M : Model) : List Threshold :=
  M.circuits.foldl (fun rows circuit => rows.take circuit.1 ++ circuit.2.1 :: rows.drop circuit.1)
    M.rows

/-- What a count counts: `x` is false beyond the placement variables, and on those it agrees with
an assignment that satisfies the model. -/
def Solution (M : Model) (x : Assignment) : Prop :=
  (∀ v, M.placements ≤ v → x v = false) ∧ ∃ a, Agree M.placements a x ∧ M.SatisfiedBy a

end Model
end Boardproof
