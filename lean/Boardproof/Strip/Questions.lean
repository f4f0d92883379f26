import Boardproof.Strip.Automaton
import Boardproof.Strip.Growth
import Boardproof.Strip.Rectangles
import Boardproof.Strip.Rules
/-! # From the automaton's outcomes to the answers at every n -/
namespace Boardproof.Strip

/-- The solutions whose weight is in the range, and among those the ones that cost least. -/
structure Goal where
  weights : Weights := []
  range : Range := {}
  /-- The cost of a unit of weight. -/
  sign : Int := 0

def Goal.Admits (goal : Goal) (p : Problem) (X : Placement) : Prop :=
  p.Solution X ∧ goal.range.contains (goal.weights.total p X)

def Goal.cost (goal : Goal) (p : Problem) (X : Placement) : Int := goal.sign * goal.weights.total p X

def Goal.Selects (goal : Goal) (p : Problem) (wanted : Selection) : Prop :=
  ∀ X, p.Selects wanted X ↔ goal.Admits p X ∧ ∀ Y, goal.Admits p Y → goal.cost p X ≤ goal.cost p Y

def signOf : Sense → Int
  | .min => 1
  | .max => -1

theorem selects_best {p : Problem} {measure : Measure} {weights : Weights} (sense : Sense)
    (value : ∀ X, p.value X measure = weights.total p X) :
    Goal.Selects { weights, sign := signOf sense } p (.best measure sense) := fun X => by
  cases sense <;> simp [Problem.Selects, Goal.Admits, Goal.cost, Range.contains, value, signOf, Sense.Better]

def goalOf (g : Geometry) : (wanted : Selection) →
    Read { goal : Goal // ∀ p, g.Plain p → goal.Selects p (wanted.spread p.squares) }
  | .all => pure ⟨{}, fun p _ X => by
    simp [Selection.spread, Problem.Selects, Goal.Admits, Goal.cost, Range.contains]⟩
  | .exactly measure n => do
    let ⟨weights, value⟩ ← weightsOf g measure
    return ⟨{ weights, range := { least := n, most := some n } }, fun p plain X => by
      simp [Selection.spread, Problem.Selects, Goal.Admits, Goal.cost, Range.contains, value _ _ plain]
      omega⟩
  | .best measure sense => do
    let ⟨weights, value⟩ ← weightsOf g measure
    return ⟨_, fun p plain => selects_best sense fun X => value p X plain⟩

theorem Goal.Selects.of_best {goal : Goal} {p : Problem} {wanted : Selection} {tight : Bool} {c : Int}
    {ways : Nat} (selects : goal.Selects p wanted) (free : tight = false → goal.sign = 0)
    (h : (Outcome.best c ways).Describes tight (goal.Admits p) (goal.cost p)) (X : Placement) :
    p.Selects wanted X ↔ goal.Admits p X ∧ goal.cost p X = c := by
  obtain ⟨least, -, Y, admitted, rfl⟩ := h
  rw [selects X]
  cases tight
  · simp [Goal.cost, free rfl]
  · exact and_congr_right fun h =>
      ⟨fun best => Int.le_antisymm (best Y (admitted rfl)) (least X h), fun same => same ▸ least⟩

/-- The term of the sequence that an outcome stands for. -/
def valueOf : Question → Outcome → Value
  | .find _, outcome => some outcome.cost.isSome.toNat
  | .best _ sense, outcome => outcome.cost.map (signOf sense * ·)
  | .count _, outcome => some outcome.ways

/-- A goal whose outcome answers the question. -/
structure Plan (g : Geometry) (question : Question) extends Goal where
  tight : Bool
  free : tight = false → sign = 0
  answers : ∀ p outcome, g.Plain p → Outcome.Describes tight (toGoal.Admits p) (toGoal.cost p) outcome →
    p.Answers (valueOf question outcome) (question.spread p.squares)

def planOf (g : Geometry) : (question : Question) → Read (Plan g question)
  | .count wanted => do
    let ⟨goal, selects⟩ ← goalOf g wanted
    return ⟨goal, goal.sign ≠ 0, by simp, fun p outcome plain h => ⟨_, rfl, by
      cases outcome with
      | none => exact ⟨[], .nil, fun X => by simp [selects p plain X, h X], rfl⟩
      | best =>
        have same := (selects p plain).of_best (by simp) h
        simpa only [Problem.Confirms, HasCount, same, Outcome.ways] using h.2.1⟩⟩
  | .find wanted => do
    let ⟨goal, selects⟩ ← goalOf g wanted
    return ⟨goal, true, nofun, fun p outcome plain h => ⟨_, rfl, by
      cases outcome with
      | none => exact ⟨nofun, fun ⟨X, chosen⟩ => (h X ((selects p plain X).1 chosen).1).elim⟩
      | best =>
        have ⟨X, admitted, cost⟩ := h.2.2
        exact ⟨fun _ => ⟨X, ((selects p plain).of_best (by simp) h X).2 ⟨admitted rfl, cost⟩⟩, fun _ => rfl⟩⟩⟩
  | .best measure sense => do
    let ⟨weights, value⟩ ← weightsOf g measure
    return ⟨{ weights, sign := signOf sense }, true, nofun, fun p outcome plain h => by
      cases outcome with
      | none => exact ⟨none, rfl, fun X solution => h X ⟨solution, by simp [Range.contains]⟩⟩
      | best =>
        have ⟨X, admitted, cost⟩ := h.2.2
        have chosen := ((selects_best sense fun X => value p X plain).of_best (by simp) h X).2
          ⟨admitted rfl, cost⟩
        refine ⟨some (weights.total p X), ?_, X, chosen, value p X plain⟩
        cases sense <;> simp [valueOf, Outcome.cost, ← cost, Goal.cost, signOf]⟩

/-- What holds of the words of a chart holds of its placements. -/
theorem Chart.describes {g : Geometry} {p : Problem} {columns : Nat} (c : Chart g p columns)
    {goal : Goal} {tight : Bool} {demands : List Demand} {outcome : Outcome}
    (free : tight = false → goal.sign = 0)
    (exact : ∀ X, p.Fits X → ((∀ d ∈ demands, d.Holds (c.word X)) ↔ goal.Admits p X))
    (h : outcome.Describes tight (fun word => word.length = columns * g.bits ∧ ∀ d ∈ demands, d.Holds word)
      (Costs.of ⟨goal.sign, goal.weights.byKind g.kinds, tight⟩ 0)) :
    outcome.Describes tight (goal.Admits p) (goal.cost p) := by
  have image := h.image (g := goal.cost p) c.placement 0
    (fun x y left right same => by rw [← c.word_placement left.1, same, c.word_placement right.1])
    fun word accepted => by
      cases tight
      · simp [Goal.cost, Costs.of, free rfl]
      · have length := (accepted rfl).1
        rw [Goal.cost, ← c.weigh_word (c.fits_placement length), c.word_placement length]
        exact (Int.add_zero _).symm
  rw [Outcome.shift_zero] at image
  refine image.congr fun X => ⟨?_, fun admitted => ?_⟩
  · rintro ⟨word, ⟨length, holds⟩, rfl⟩
    exact (exact _ (c.fits_placement length)).1 ((c.word_placement length).symm ▸ holds)
  · have fits := admitted.1.fits
    exact ⟨c.word X, ⟨by simp [word, c.length_order], (exact X fits).2 admitted⟩, c.placement_word fits⟩

/-- A round adds 1 to n. The initial vector is that of the first n. -/
structure Transfer (s : Strip) (first : Nat) where
  round : List Layer
  initial : Outcomes
  answers : s.HasAnswers first fun n => valueOf s.question ((vector round initial (n - first)).at 0)

theorem vector_columns {column : List Layer} {final : Outcomes} {start times k : Nat} :
    vector (List.replicate times column).flatten (Nat.repeat (passes column) start final) k =
      Nat.repeat (passes column) (start + times * k) final := by
  induction k with
  | zero => rfl
  | succ k ih => rw [Nat.mul_succ, ← Nat.add_assoc, repeat_add, ← ih]; exact passes_replicate

def transfer (s : Strip) (first : Nat) : Read (Transfer s first) := do
  let ⟨followed⟩ ← s.follow
  let ⟨long⟩ ← confirm (0 ≤ s.length first) "the first board has no size"
  let g := followed.geometry
  let plan ← planOf g s.question
  let enforced := (Enforced.uncrowded.and (← Enforced.rules (g := g) s.rules)).and
    (.total plan.weights plan.range)
  let automaton ← Automaton.build enforced.demands ⟨plan.sign, plan.weights.byKind g.kinds, plan.tight⟩ g.bits
  return {
    round := (List.replicate s.times automaton.column).flatten
    initial := Nat.repeat (passes automaton.column) (s.length first).toNat automaton.final
    answers n late := by
      have columns : (s.length first).toNat + s.times * (n - first) = (s.length n).toNat := by
        obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le late
        have : s.length (first + k) = s.length first + (s.times * k : Nat) := by unfold length; grind
        rw [Nat.add_sub_cancel_left]
        omega
      have plain := followed.plain n
      refine plan.answers _ _ plain ?_
      rw [vector_columns, columns]
      refine (followed.chart n).describes plan.free (fun X fits => ?_) (automaton.describes _)
      have rules : (s.problem n).rules = s.rules.map (·.spread (s.problem n).squares) := rfl
      refine (enforced.exact ⟨s.problem n, X, plain, fits⟩ (followed.chart n)).trans ?_
      simp only [Goal.Admits, plain.solution_iff, fits, true_and, rules, List.forall_mem_map] }

/-! ## The law of the answers -/

/-- The recurrence of a linear function. -/
def linear : List Int := [-1, 2]

/-- Only a count needs a recurrence of the numbers of ways. -/
def waysRecurrence (hint : List Int) : Question → Option (List Int)
  | .count _ => some hint
  | _ => none

theorem Settled.governs {outcome : Nat → Outcome} {start period : Nat} {hint : List Int}
    {question : Question} (h : Settled outcome start period (waysRecurrence hint question)) (first : Nat) :
    Law.Governs ⟨first + start, period, (waysRecurrence hint question).getD linear⟩
      fun n => valueOf question (outcome (n - first)) := by
  refine ⟨h.1, fun n (late : first + start ≤ n) => ?_⟩
  obtain ⟨j, skipped, less, rfl⟩ := exists_residue h.1 late
  obtain ⟨⟨line, costs⟩, ways⟩ := h.2 j less
  have index (t : Nat) : first + start + j + skipped * period + t * period - first =
      start + j + (skipped + t) * period := by rw [Nat.add_mul]; omega
  simp only [index]
  cases question with
  | count =>
    exact .inr ⟨fun t => (outcome (start + j + (skipped + t) * period)).ways, 0, by simp [valueOf],
      fun t => (ways hint rfl (skipped + t)).congr fun i _ => by rw [Nat.add_assoc skipped]⟩
  | find => simpa only [valueOf, costs, Line.at, Option.isSome_map] using .constant _
  | best _ sense =>
    simp only [valueOf, costs]
    rcases line with _ | ⟨cost, growth⟩
    · exact .inl fun _ => rfl
    refine .inr ⟨fun t => signOf sense * (cost + (skipped + t : Nat) * growth), 0, by simp [Line.at], fun t => ?_⟩
    simp [Recurs, waysRecurrence, linear, dot]
    grind

end Boardproof.Strip
