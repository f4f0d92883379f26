import Boardproof.Strip.Terms
/-!
# Demands on a word

After one bit, a demand has failed or leaves a list of demands on the rest of the word. Only
finitely many ever arise, so they are the states of an automaton in which every run must accept.
-/
namespace Boardproof.Strip

/-- The total weight of a word's true bits. The weights repeat, and the word starts at `index`. -/
def weigh (weights : List Nat) (index : Nat) : List Bool → Nat
  | [] => 0
  | b :: rest => b.toNat * weights.getD (index % weights.length) 0 + weigh weights (index + 1) rest

theorem weigh_congr {weights : List Nat} {i j : Nat} {word : List Bool}
    (same : i % weights.length = j % weights.length) :
    weigh weights i word = weigh weights j word := by
  induction word generalizing i j with
  | nil => rfl
  | cons b rest ih =>
    rw [weigh, weigh, same, ih (j := j + 1) (by rw [← Nat.mod_add_mod, same, Nat.mod_add_mod])]

/-- One of finitely many sums that the range cannot tell from this one, whatever is added. -/
def reduced (range : Range) (sum : Nat) : Nat :=
  match range.modulo, range.most with
  | none, none => min sum range.least
  | modulo, _ => sum % modulo.getD 0

theorem contains_reduced {range : Range} {sum more : Nat} :
    range.contains (reduced range sum + more) = range.contains (sum + more) := by
  unfold reduced Range.contains
  split
  · simp [*]; omega
  · simp

def exceeds (range : Range) (sum : Nat) : Bool := range.modulo.isNone && range.most.any (· < sum)

theorem not_contains_of_exceeds {range : Range} {sum more : Nat} (h : exceeds range sum) :
    range.contains (sum + more) = false := by
  obtain ⟨least, _ | most, _ | modulo⟩ := range <;> simp_all [exceeds, Range.contains]
  omega

inductive Demand
  /-- The term is not 0. -/
  | term (term : Term)
  /-- Each term is not 0 after its delay, and again every `gap + 1` bits. -/
  | schedule (gap : Nat) (terms : List (Nat × Term))
  /-- `sum` and the weight of the word together are in the range. -/
  | counter (weights : List Nat) (range : Range) (index sum : Nat)
  /-- The demand holds of the word after the delay, and again every `gap + 1` bits. -/
  | recurring (gap delay : Nat) (demand : Demand)
  | implies (premise conclusion : Demand)
  deriving DecidableEq, Hashable

namespace Demand

instance : Inhabited Demand := ⟨term (.const 1)⟩

def Holds (word : List Bool) : Demand → Prop
  | term t => t.eval (.of word) ≠ 0
  | schedule gap terms =>
    ∀ entry ∈ terms, ∀ x, entry.2.eval (.of (word.drop (entry.1 + x * (gap + 1)))) ≠ 0
  | counter weights range index sum => range.contains (sum + weigh weights index word)
  | recurring gap delay d => ∀ x, d.Holds (word.drop (delay + x * (gap + 1)))
  | implies premise conclusion => premise.Holds word → conclusion.Holds word

/-- Whether the word may end here. -/
def accepts : Demand → Bool
  | term t => t.eval (.of []) != 0
  | schedule _ terms => terms.all (·.2.eval (.of []) != 0)
  | counter _ range _ sum => range.contains sum
  | recurring _ _ d => d.accepts
  | implies premise conclusion => !premise.accepts || conclusion.accepts

theorem accepts_iff {d : Demand} : d.accepts ↔ d.Holds [] := by
  induction d <;> simp [accepts, Holds, weigh, *]
  grind

/-- `none` is failure. -/
def AllHold (word : List Bool) (demands : Option (List Demand)) : Prop :=
  ∃ all, demands = some all ∧ ∀ d ∈ all, d.Holds word

variable {word : List Bool} {b : Bool}

/-- The demands that none of these terms is 0, without those that are already met. -/
def ofTerms (terms : List Term) : Option (List Demand) :=
  if .const 0 ∈ terms then none else some ((terms.filter (·.split.1 = 0)).map term)

theorem allHold_ofTerms {terms : List Term} :
    AllHold word (ofTerms terms) ↔ ∀ t ∈ terms, t.eval (.of word) ≠ 0 := by
  unfold ofTerms AllHold
  split
  · simpa using ⟨_, ‹_›, rfl⟩
  · simp only [Option.some.injEq, exists_eq_left', List.forall_mem_map, List.mem_filter, Holds]
    refine forall_congr' fun t => ?_
    have := t.eval_split (.of word)
    grind

def step (b : Bool) : Demand → Option (List Demand)
  | term t => ofTerms [t.derivative b]
  | schedule gap terms =>
    let later := terms.map fun (delay, t) => (if delay = 0 then gap else delay - 1, t)
    (ofTerms ((terms.filter (·.1 = 0)).map (·.2.derivative b))).map (schedule gap later :: ·)
  | counter weights range index sum =>
    let sum := sum + b.toNat * weights.getD (index % weights.length) 0
    if exceeds range sum then none
    else some [counter weights range ((index + 1) % weights.length) (reduced range sum)]
  | recurring gap 0 d => (d.step b).map (recurring gap gap d :: ·)
  | recurring gap (delay + 1) d => some [recurring gap delay d]
  | implies premise conclusion =>
    match premise.step b with
    | none => some []
    | some premises => some <| ((conclusion.step b).getD [term (.const 0)]).map (premises.foldr implies)

theorem allHold_cons {d : Demand} {rest : Option (List Demand)} :
    AllHold word (rest.map (d :: ·)) ↔ d.Holds word ∧ AllHold word rest := by
  cases rest <;> simp [AllHold]

theorem holds_implies {premises : List Demand} {d : Demand} :
    (premises.foldr implies d).Holds word ↔ (∀ p ∈ premises, p.Holds word) → d.Holds word := by
  induction premises <;> simp [Holds, *]

private theorem repeats_cons {P : List Bool → Prop} {delay gap : Nat} :
    (∀ x, P ((b :: word).drop (delay + x * (gap + 1)))) ↔
      (∀ x, P (word.drop ((if delay = 0 then gap else delay - 1) + x * (gap + 1)))) ∧
      (delay = 0 → P (b :: word)) := by
  cases delay with
  | zero =>
    have next (x : Nat) : (x + 1) * (gap + 1) = gap + x * (gap + 1) + 1 := by grind
    rw [← Nat.and_forall_add_one]
    simp [next, and_comm]
  | succ delay => simp [Nat.add_right_comm delay 1]

theorem allHold_step {d : Demand} : AllHold word (d.step b) ↔ d.Holds (b :: word) := by
  induction d with
  | term t => simp [step, allHold_ofTerms, Holds, Term.eval_derivative]
  | schedule gap terms =>
    have each (t : Term) (delay : Nat) :=
      @repeats_cons word b (fun word => t.eval (.of word) ≠ 0) delay gap
    simp only [step, allHold_cons, allHold_ofTerms, Holds, List.forall_mem_map, Term.eval_derivative, each,
      List.mem_filter, decide_eq_true_eq, and_imp, imp_and, forall_and]
  | counter weights range index sum =>
    simp only [step, Holds, weigh, ← Nat.add_assoc]
    split
    next over => rw [not_contains_of_exceeds over]; simp [AllHold]
    next => simp [AllHold, Holds, contains_reduced, weigh_congr (Nat.mod_mod (index + 1) _)]
  | recurring gap delay d ih =>
    rw [Holds, repeats_cons (P := (d.Holds ·))]
    cases delay with
    | zero => simp [step, allHold_cons, ih, Holds]
    | succ => simp [step, AllHold, Holds]
  | implies premise conclusion left right =>
    rw [step, Holds, ← left, ← right]
    cases premise.step b <;> cases conclusion.step b <;> simp [AllHold, holds_implies, Holds]
    grind

/-! ## The same terms in every column -/

/-- How many of the first columns, of `gap + 1` bits each, have the term read before the word. -/
def earlyColumns (gap : Nat) (t : Term) : Nat := ((gap - t.firstIndex gap) / (gap + 1)).toNat

/-- Where the term is first read in the column after those. -/
def firstDelay (gap : Nat) (t : Term) : Int := earlyColumns gap t * (gap + 1) + t.firstIndex gap

theorem firstDelay_nonneg (gap : Nat) (t : Term) : 0 ≤ firstDelay gap t := by
  have above := Int.lt_ediv_add_one_mul_self (gap - t.firstIndex gap) (b := gap + 1) (by omega)
  have rounded := Int.mul_le_mul_of_nonneg_right (c := gap + 1)
    (Int.self_le_toNat ((gap - t.firstIndex gap) / (gap + 1))) (by omega)
  rw [Int.add_mul] at above
  unfold firstDelay earlyColumns
  omega

/-- No term is 0 in any column. Each waits in the schedule until its first bit comes. -/
def everyColumn (gap : Nat) (terms : List Term) : List Demand :=
  schedule gap (terms.map fun t => ((firstDelay gap t).toNat, t.shift (-t.firstIndex gap))) ::
    terms.flatMap fun t =>
      (List.range (earlyColumns gap t)).map fun (x : Nat) => term (t.shift (x * (gap + 1)))

private theorem eval_scheduled (gap x : Nat) (t : Term) :
    (t.shift (-t.firstIndex gap)).eval (.of (word.drop ((firstDelay gap t).toNat + x * (gap + 1)))) =
      t.eval ((Tape.of word).shift ((earlyColumns gap t + x : Nat) * (gap + 1))) := by
  rw [Term.eval_shift]
  refine Term.eval_congr gap fun i late => ?_
  have delay := firstDelay_nonneg gap t
  have columns : ((earlyColumns gap t + x : Nat) * (gap + 1) : Int) =
      firstDelay gap t - t.firstIndex gap + (x * (gap + 1) : Nat) := by unfold firstDelay; grind
  simp only [Tape.shift, Tape.of, columns, List.getElem?_drop]
  rw [if_neg (by omega), if_neg (by omega)]
  congr 1
  omega

theorem everyColumn_holds {gap : Nat} {terms : List Term} :
    (∀ d ∈ everyColumn gap terms, d.Holds word) ↔
      ∀ x : Nat, ∀ t ∈ terms, t.eval ((Tape.of word).shift (x * (gap + 1))) ≠ 0 := by
  simp only [everyColumn, List.forall_mem_cons, List.forall_mem_flatMap, List.forall_mem_map,
    Holds, eval_scheduled]
  simp only [Term.eval_shift, List.mem_range]
  refine ⟨fun ⟨late, early⟩ x t mem => ?_, fun all =>
    ⟨fun t mem x => all _ t mem, fun t mem x _ => all x t mem⟩⟩
  by_cases before : x < earlyColumns gap t
  · exact early t mem x before
  · obtain ⟨later, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt before)
    exact late t mem later

end Demand
end Boardproof.Strip
