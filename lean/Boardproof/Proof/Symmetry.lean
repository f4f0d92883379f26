import Boardproof.Proof.Connections
/-! The test for a symmetry of the rows, and the row that a `symmetry` step adds. -/
namespace Boardproof

variable {a b : Assignment} {σ : Nat → Nat}

def Literal.image (σ : Nat → Nat) (l : Literal) : Literal := ⟨σ l.var, l.positive⟩

def Terms.image (σ : Nat → Nat) (terms : Terms) : Terms :=
  sorted (terms.map fun term => (term.1, term.2.image σ))

theorem weigh_image {terms : Terms} : weigh a (terms.image σ) = weigh (a ∘ σ) terms := by
  rw [Terms.image, weigh_sorted, weigh, List.map_map]; rfl

def Threshold.image (σ : Nat → Nat) (t : Threshold) : Threshold :=
  { t with terms := t.terms.image σ }

theorem Threshold.image_holds {t : Threshold} : (t.image σ).Holds a ↔ t.Holds (a ∘ σ) := by
  rw [image, Holds, weigh_image, Holds]

def Connection.image (σ : Nat → Nat) (c : Connection) : Connection :=
  ⟨c.nodes.map (·.image σ), c.links.map fun link =>
    { link with literals := link.literals.map (·.image σ) }⟩

theorem Connection.image_holds {c : Connection} : (c.image σ).Holds a ↔ c.Holds (a ∘ σ) := by
  have present : (c.image σ).Present a = c.Present (a ∘ σ) := funext fun i => by
    simp only [Present, image, Array.getElem?_map, Option.any_map]; rfl
  have joins : (c.image σ).Joins a = c.Joins (a ∘ σ) := funext fun i => funext fun j => by
    simp only [Joins, image, exists_mem_map, List.all_map]; rfl
  rw [Holds, present, joins, Holds]

namespace Model

/-- The image of each variable, from those of the placement variables, or `M.variables` for a gate
that has none. Nothing rests on this. -/
def images (M : Model) (spots : List Nat) : Array Nat :=
  let table := M.gateTable
  M.gates.foldl (init := spots.toArray) fun found gate =>
    found.push (M.placements + table.getD (gate.image (found.getD · 0)) M.gates.size)

/-- `σ` maps rows to rows, connections to connections, and each gate that a row depends on to the
gate that has the image literals. Other gates, such as those of a condition that no rule uses, need
no image. -/
def keepsRows (M : Model) (σ : Nat → Nat) : Bool :=
  let rows := Std.HashSet.ofList M.rows
  let mapped (literals : List Literal) := literals.all (σ ·.var < M.variables)
  M.WellFormed && M.rows.all (fun row => mapped row.literals && rows.contains (row.image σ)) &&
    M.connections.all (fun c => mapped c.literals && M.connections.any (c.image σ).followsFrom) &&
    M.gates.toList.zipIdx.all fun (gate, i) =>
      let image := σ (M.placements + i)
      M.variables ≤ image ||
        mapped gate.literals && M.placements ≤ image &&
        M.gates[image - M.placements]? = some (gate.image σ)

theorem SatisfiedBy.exists_image {M : Model} (h : M.SatisfiedBy a) (test : M.keepsRows σ) :
    ∃ b, Agree M.placements b (a ∘ σ) ∧ M.SatisfiedBy b ∧
      ∀ v < M.variables, σ v < M.variables → b v = a (σ v) := by
  simp only [keepsRows, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true,
    Std.HashSet.contains_ofList, List.contains_iff_mem, decide_eq_true_eq] at test
  obtain ⟨⟨⟨wf, rows⟩, connections⟩, twins⟩ := test
  obtain ⟨b, agree, gates⟩ := wf.exists_gates (a ∘ σ)
  have holds {t : Threshold} (same : ∀ l ∈ t.literals, b l.var = a (σ l.var)) :
      t.Holds b ↔ (t.image σ).Holds a := by
    rw [Threshold.image_holds]
    exact Threshold.holds_of_same same
  have same (v : Nat) : v < M.variables → σ v < M.variables → b v = a (σ v) := by
    induction v using Nat.strongRecOn with
    | _ v ih =>
      intro below mapped
      by_cases placement : v < M.placements
      · exact agree v placement
      obtain ⟨i, rfl⟩ := Nat.exists_eq_add_of_le (Nat.not_lt.1 placement)
      have found := Array.getElem?_eq_getElem (xs := M.gates) (Nat.lt_of_add_lt_add_left below)
      have entry := twins (_, i) (List.mem_zipIdx_iff_getElem?.2 (Array.getElem?_toList ▸ found))
      obtain ⟨⟨inputs, isGate⟩, twin⟩ := entry.resolve_left (Nat.not_le.2 mapped)
      have earlier := wf.gates i _ found
      rw [Bool.eq_iff_iff, gates i _ found, holds fun l mem =>
        ih _ (earlier l mem) (Nat.lt_trans (earlier l mem) below) (inputs l mem),
        ← h.gates _ _ twin, Nat.add_sub_cancel' isGate]
  refine ⟨b, agree, ⟨gates, fun row mem => (holds fun l hl => ?_).2 (h.rows _ (rows row mem).2),
    fun c mem => ?_⟩, same⟩
  · exact same _ (wf.rows row mem l hl) ((rows row mem).1 l hl)
  obtain ⟨mapped, found⟩ := connections c mem
  obtain ⟨twin, listed, follows⟩ := List.any_eq_true.1 found
  exact (Connection.holds_of_same fun l hl => same _ (wf.connections c mem l hl) (mapped l hl)).2
    (Connection.image_holds.1 (Connection.holds_of_followsFrom follows (h.connections twin listed)))

end Model

def binary : List Literal → List (Nat × Literal)
  | [] => []
  | l :: rest => (2 ^ rest.length, l) :: binary rest

/-- The literals' values, as the digits of a binary number. -/
def rank (order : List Literal) (a : Assignment) : Nat := weigh a (binary order)

theorem rank_lt (order : List Literal) (a : Assignment) : rank order a < 2 ^ order.length := by
  induction order with
  | nil => exact Nat.one_pos
  | cons l rest ih => simp only [rank, binary, weigh_cons, List.length_cons] at *; split <;> omega

theorem rank_take {order : List Literal} (n : Nat) (h : rank order a ≤ rank order b) :
    rank (order.take n) a ≤ rank (order.take n) b := by
  induction order generalizing n with
  | nil => simp [rank, binary]
  | cons l rest ih =>
    obtain _ | n := n
    · exact Nat.le_refl 0
    have := rank_lt rest b
    have := rank_lt (rest.take n) a
    have := ih n
    simp only [rank, List.take_succ_cons, binary, weigh_cons] at *
    grind

/-- The row which says that the literals are at most their images, as binary numbers. -/
def leaderRow (σ : Nat → Nat) (order : List Literal) : Row :=
  let negated := Row.negation ⟨binary order, 1⟩
  ⟨(binary order).map (fun t => (t.1, t.2.image σ)) ++ negated.terms, negated.least⟩

theorem leaderRow_holds {order : List Literal} (h : rank order a ≤ rank order (a ∘ σ)) :
    (leaderRow σ order).Holds a := by
  have image : weigh a ((binary order).map fun t => (t.1, t.2.image σ)) = rank order (a ∘ σ) := by
    rw [weigh, List.map_map]; rfl
  have total := weigh_negate a (binary order)
  simp only [leaderRow, Row.Holds, weigh_append, image]
  simp only [Row.negation, rank] at *
  omega

end Boardproof
