import Boardproof.Proof.Arithmetic
/-! Facts about models: a placement fixes every gate, and the rows that a proof starts from. -/
namespace Boardproof

variable {a b : Assignment}

theorem exists_mem_map {α β : Type} {l : List α} {f : α → β} {P : β → Prop} :
    (∃ y ∈ l.map f, P y) ↔ ∃ x ∈ l, P (f x) := by
  grind

/-- The literal as a certificate writes it. -/
def Literal.toInt (l : Literal) : Int := if l.positive then (l.var + 1 : Nat) else .negSucc l.var

/-- Put a term in front, unless it weighs nothing or can join the first. -/
def Terms.prepend (t : Nat × Literal) : Terms → Terms
  | [] => if t.1 = 0 then [] else [t]
  | first :: rest =>
    if t.1 = 0 ∨ t.2 = first.2 then (t.1 + first.1, first.2) :: rest else t :: first :: rest

/-- The one way to write a sum: its literals in order, each once, and no weight 0. -/
def Terms.sorted (terms : Terms) : Terms :=
  (terms.mergeSort (·.2.toInt ≤ ·.2.toInt)).foldr Terms.prepend []

@[simp] theorem weigh_sorted {terms : Terms} : weigh a terms.sorted = weigh a terms := by
  have one (term : Nat × Literal) (terms : Terms) :
      weigh a (terms.prepend term) = weigh a (term :: terms) := by
    fun_cases Terms.prepend term terms <;> simp only [weigh_cons, weigh_nil] <;> grind
  have all (terms : Terms) : weigh a (terms.foldr Terms.prepend []) = weigh a terms := by
    induction terms <;> simp [*]
  simp only [Terms.sorted, all, weigh_mergeSort]

def Threshold.sorted (t : Threshold) : Threshold := { t with terms := t.terms.sorted }

@[simp] theorem Threshold.sorted_holds {t : Threshold} : t.sorted.Holds a ↔ t.Holds a := by
  simp only [Holds, sorted, weigh_sorted]

/-- The same threshold in order, and without weights if one true literal is enough. -/
def Threshold.tidy (t : Threshold) : Threshold :=
  if t.least = 1 then ⟨t.sorted.terms.map fun term => (min term.1 1, term.2), 1⟩ else t.sorted

@[simp] theorem Threshold.tidy_holds {t : Threshold} {a : Assignment} :
    t.tidy.Holds a ↔ t.Holds a := by
  have cut (terms : Terms) :
      1 ≤ weigh a (terms.map fun term => (min term.1 1, term.2)) ↔ 1 ≤ weigh a terms := by
    induction terms <;> simp only [List.map, weigh_cons] <;> grind
  unfold tidy
  split
  next one => exact (cut _).trans (one ▸ sorted_holds (t := t))
  next => exact sorted_holds

namespace Model
variable {M : Model}

/-- Each gate's place in the list, by its content. Whoever uses it checks what it says. -/
def gateTable (M : Model) : Std.HashMap Threshold Nat := .ofList M.gates.toList.zipIdx

/-- The literal that is true just when the threshold holds, if there is one. -/
def gate? (M : Model) (table : Std.HashMap Threshold Nat) (t : Threshold) : Option Literal :=
  if let ⟨[(1, l)], 1⟩ := t then some l else
    (table[t]?.filter (M.gates[·]? = some t)).map (⟨M.placements + ·, true⟩)

theorem gate?_value (gates : M.GatesHold a) {table : Std.HashMap Threshold Nat} {t : Threshold}
    {l : Literal} (h : M.gate? table t = some l) : l.value a ↔ t.Holds a := by
  unfold gate? at h
  split at h
  · cases h; by_cases value : l.value a <;> simp [Threshold.Holds, value]
  · simp only [Option.map_eq_some_iff, Option.filter_eq_some_iff, decide_eq_true_eq] at h
    obtain ⟨i, ⟨-, found⟩, rfl⟩ := h
    simpa [Literal.value] using gates i t found

theorem forall_gates {P : Nat → Threshold → Prop} :
    (∀ entry ∈ M.gates.toList.zipIdx, P entry.2 entry.1) ↔
    ∀ i gate, M.gates[i]? = some gate → P i gate := by
  simp only [List.mem_zipIdx_iff_getElem?, Array.getElem?_toList]
  exact ⟨fun h i gate => h (gate, i), fun h _ => h _ _⟩

instance : Decidable M.WellFormed :=
  decidable_of_iff
    ((∀ entry ∈ M.gates.toList.zipIdx, ∀ l ∈ entry.1.literals, l.var < M.placements + entry.2) ∧
      (∀ row ∈ M.rows, ∀ l ∈ row.literals, l.var < M.variables) ∧
      ∀ c ∈ M.connections, ∀ l ∈ c.literals, l.var < M.variables) <| by
    rw [forall_gates (P := fun i gate => ∀ l ∈ gate.literals, l.var < M.placements + i)]
    exact ⟨fun ⟨a, b, c⟩ => ⟨a, b, c⟩, fun ⟨a, b, c⟩ => ⟨a, b, c⟩⟩

/-- Whatever the placement variables are, the gates can be given their values. -/
theorem WellFormed.exists_gates (wf : M.WellFormed) (x : Assignment) :
    ∃ a, Agree M.placements a x ∧ M.GatesHold a := by
  suffices ∀ n, ∃ a, Agree M.placements a x ∧
      ∀ i < n, ∀ gate, M.gates[i]? = some gate → (a (M.placements + i) = true ↔ gate.Holds a) by
    obtain ⟨a, agree, gates⟩ := this M.gates.size
    exact ⟨a, agree, fun i gate h => gates i (Array.getElem?_eq_some_iff.1 h).1 gate h⟩
  intro n
  induction n with
  | zero => exact ⟨x, fun _ _ => rfl, by simp⟩
  | succ n ih =>
    obtain ⟨a, agree, gates⟩ := ih
    refine ⟨fun v => if v = M.placements + n then M.gates[n]?.any (·.Holds a) else a v,
      fun v h => (if_neg (by omega)).trans (agree v h), fun i earlier gate h => ?_⟩
    rw [Threshold.holds_congr (b := a) (wf.gates i gate h) fun v _ => if_neg (by omega)]
    by_cases last : i = n
    · subst last; simp [h]
    · simpa [last] using gates i (by omega) gate h

theorem WellFormed.satisfiedBy_congr (wf : M.WellFormed) (agree : Agree M.variables b a)
    (h : M.SatisfiedBy a) : M.SatisfiedBy b where
  rows row mem := (Threshold.holds_congr (wf.rows row mem) agree).2 (h.rows row mem)
  connections c mem :=
    (Connection.holds_of_same fun l h => agree _ (wf.connections c mem l h)).2 (h.connections c mem)
  gates i gate found := by
    have : i < M.gates.size := (Array.getElem?_eq_some_iff.1 found).1
    rw [agree _ (Nat.add_lt_add_left this _), h.gates i gate found]
    exact (Threshold.holds_congr (wf.gates i gate found) fun v _ => agree v
      (by unfold variables; omega)).symm

/-- The rows that have ids before any step: two for each gate, and then the model's own. -/
def firstRows (M : Model) : List Row :=
  (M.gates.toList.zipIdx.flatMap fun entry => entry.1.toRow.definition (M.placements + entry.2)) ++
    M.numberedRows.map (·.toRow)

theorem SatisfiedBy.firstRows (h : M.SatisfiedBy a) : ∀ row ∈ M.firstRows, row.Holds a := by
  simp only [Model.firstRows, List.forall_mem_append, List.forall_mem_flatMap, List.forall_mem_map,
    Threshold.toRow_holds]
  refine ⟨fun entry mem => Row.definition_holds ?_, ?_⟩
  · simpa using h.gates entry.2 entry.1 (by simpa using List.mem_zipIdx_iff_getElem?.1 mem)
  refine List.foldlRecOn (motive := fun rows : List Threshold => ∀ row ∈ rows, row.Holds a) _ _
    h.rows fun rows hold circuit _ row mem => ?_
  simp only [List.mem_append, List.mem_cons] at mem
  obtain mem | rfl | mem := mem
  · exact hold row (List.mem_of_mem_take mem)
  · exact circuit.2.2 a h.gates h.connections
  · exact hold row (List.mem_of_mem_drop mem)

end Model
end Boardproof
