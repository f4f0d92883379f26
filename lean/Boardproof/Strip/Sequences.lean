import Boardproof.Spec.Strip
import Boardproof.Strip.Covered
import Boardproof.Strip.Polynomials
import Boardproof.Strip.Recurrences
/-! # Comparing the answers with what a certificate states of them -/
namespace Boardproof.Strip

/-! ## The stated sequence -/

theorem nextTerm_congr {step : Int} {a b : Nat → Value} {n : Nat} {coefficients : List Int}
    (same : ∀ i, n ≤ i + coefficients.length → i ≤ n - 1 → a i = b i) :
    nextTerm step a n coefficients = nextTerm step b n coefficients := by
  induction coefficients generalizing n with
  | nil => rfl
  | cons c rest ih =>
    rw [List.length_cons] at same
    simp only [nextTerm, same (n - 1) (by omega) (by omega),
      ih (n := n - 1) fun i _ _ => same i (by omega) (by omega)]

theorem Law.Governs.nextTerm {law : Law} {a : Nat → Value} (h : law.Governs a) (step : Int)
    (coefficients : List Int) :
    (law.after (law.start + coefficients.length)).Governs (nextTerm step a · coefficients) := by
  refine ⟨h.1, fun n late => ?_⟩
  replace late : law.start + coefficients.length ≤ n := Nat.le_trans (Nat.le_max_right ..) late
  induction coefficients generalizing n with
  | nil => exact .constant step
  | cons c rest ih =>
    rw [List.length_cons] at late
    have back (t : Nat) : n + t * law.period - 1 = n - 1 + t * law.period := by omega
    have others := ih (n - 1) (by omega)
    simp only [Boardproof.nextTerm, Law.after, back] at others ⊢
    split
    · exact others
    · exact (h.2 (n - 1) (by omega)).combine others c

/-- The law, from where it governs both the answers and what the stated rule makes of them. -/
def Law.against (law : Law) (stated : Sequence) : Law :=
  (law.after (law.start + stated.coefficients.length)).after (stated.first + stated.terms.length)

/-- Compare a stated sequence with the answers, which are `known` as far as is needed. -/
def compare (stated : Sequence) (a known : Nat → Value) (law : Law) (governs : law.Governs a)
    (agree : ∀ n < (law.against stated).horizon, known n = a n) : Read (Confirmed (stated.Gives a)) := do
  let stop := stated.first + stated.terms.length
  have early : stop ≤ (law.against stated).start := Nat.le_max_right ..
  let ⟨terms⟩ ← confirm ((List.range' stated.first stated.terms.length).map known = stated.terms)
    "formula: a term is wrong"
  let ⟨later⟩ ← confirm (∀ n ∈ List.range (law.against stated).horizon, stop ≤ n →
    known n = nextTerm stated.step known n stated.coefficients) "formula: the rule for later terms is wrong"
  return ⟨{
    terms := Eq.trans (List.map_congr_left fun n mem => (agree n
      (Nat.lt_add_right _ (Nat.lt_of_lt_of_le (List.mem_range'_1.1 mem).2 early))).symm) terms
    later := ((governs.after _).after _).agree ((governs.nextTerm _ _).after _) early fun n near late => by
      rw [← agree n near, later n (List.mem_range.2 near) late]
      exact nextTerm_congr fun i _ _ => agree i (Nat.lt_of_le_of_lt (by omega) near) }⟩

/-- The stated terms before `count`, with null before the first. -/
def termsOf (stated : Sequence) : (count : Nat) → Array Value
  | 0 => #[]
  | n + 1 =>
    let earlier := termsOf stated n
    earlier.push <|
      if n < stated.first + stated.terms.length then stated.terms.getD (n - stated.first) none
      else nextTerm stated.step (earlier.getD · none) n stated.coefficients

theorem size_termsOf {stated : Sequence} {count : Nat} : (termsOf stated count).size = count := by
  induction count <;> simp [termsOf, *]

/-- What is known once the stated sequence has been confirmed. -/
structure Established (stated : Sequence) (a : Nat → Value) : Prop where
  gives : stated.Gives a
  first : 0 < stated.first
  enough : stated.coefficients.length ≤ stated.terms.length

variable {stated : Sequence} {a : Nat → Value}

theorem Established.termsOf_eq (h : Established stated a) {count n : Nat} (late : stated.first ≤ n)
    (less : n < count) : (termsOf stated count).getD n none = a n := by
  have ⟨⟨terms, later⟩, first, enough⟩ := h
  induction count generalizing n with
  | zero => omega
  | succ count ih =>
    rw [termsOf, Array.getD_eq_getD_getElem?, Array.getElem?_push, size_termsOf]
    by_cases last : n = count
    · subst last
      rw [if_pos rfl, Option.getD_some]
      split
      · rw [← terms]
        simp [show n - stated.first < stated.terms.length by omega, Nat.add_sub_cancel' late]
      · rw [later n (by omega)]
        exact nextTerm_congr fun i _ _ => ih (by omega) (by omega)
    · rw [if_neg last, ← Array.getD_eq_getD_getElem?, ih late (by omega)]

/-! ## Conjectures -/

/-- How many earlier terms it reads. -/
def orderOf : Conjecture → Nat
  | .expression _ => 0
  | .recurrence coefficients => coefficients.length

instance {c : Conjecture} {n : Nat} : Decidable (c.HoldsAt a n) := by
  cases c <;> unfold Conjecture.HoldsAt <;> infer_instance

/-- The n from `start` to just before `stop` at which a conjecture is false. -/
def Established.failures (h : Established stated a) (c : Conjecture) (start stop : Nat)
    (room : stated.first + orderOf c ≤ start) :
    { found : List Nat // ∀ n, n ∈ found ↔ start ≤ n ∧ n < stop ∧ ¬c.HoldsAt a n } :=
  let terms := termsOf stated stop
  ⟨(List.range stop).filter fun n => start ≤ n ∧ ¬c.HoldsAt (terms.getD · none) n, fun n => by
    suffices start ≤ n → n < stop → (c.HoldsAt (terms.getD · none) n ↔ c.HoldsAt a n) by
      simp only [List.mem_filter, List.mem_range, decide_eq_true_eq]
      grind
    intro late less
    cases c <;> simp only [orderOf] at room <;>
      simp only [Conjecture.HoldsAt, terms, h.termsOf_eq (n := n) (by omega) less]
    rw [nextTerm_congr fun i _ _ => h.termsOf_eq (n := i) (by omega) (by omega)]⟩

def Established.holdsBefore (h : Established stated a) (c : Conjecture) (start stop : Nat)
    (room : stated.first + orderOf c ≤ start) : Read (Confirmed (∀ n < stop, start ≤ n → c.HoldsAt a n)) :=
  match h.failures c start stop room with
  | ⟨[], members⟩ => pure ⟨fun n less late => Decidable.byContradiction fun wrong =>
    List.not_mem_nil ((members n).2 ⟨late, less, wrong⟩)⟩
  | ⟨n :: _, _⟩ => reject s!"formula: a claim or a closed form is false at {n}"

/-- The expression with n − 1 for n. -/
def previous : Expression → Expression
  | .n => .apply .subtract .n (.number 1)
  | .apply operator left right => .apply operator (previous left) (previous right)
  | .choice test ifTrue ifFalse => .choice (previous test) (previous ifTrue) (previous ifFalse)
  | constant => constant

theorem value_previous {e : Expression} {n : Nat} : (previous e).value (n + 1 : Nat) = e.value n := by
  induction e with
  | n => simp [previous, Expression.value, Operator.apply, Rat.add_sub_cancel]
  | _ => simp only [previous, Expression.value, *]

/-- What the rule for later terms makes of an expression's earlier values. -/
def nextExpression (step : Int) (e : Expression) : (coefficients : List Int) → Expression
  | [] => .number step
  | c :: rest => previous <|
    if c = 0 then nextExpression step e rest
    else .apply .add (.apply .multiply (.number c) e) (nextExpression step e rest)

theorem value_nextExpression {step : Int} {e : Expression} {coefficients : List Int} {n : Nat}
    (room : coefficients.length ≤ n)
    (earlier : ∀ i < n, n ≤ i + coefficients.length → (a i).map Int.cast = e.value i) :
    (nextTerm step a n coefficients).map Int.cast = (nextExpression step e coefficients).value n := by
  induction coefficients generalizing n with
  | nil => rfl
  | cons c rest ih =>
    rw [List.length_cons] at room earlier
    obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
    have others := ih (n := n) (by omega) fun i _ _ => earlier i (by omega) (by omega)
    rw [nextTerm, nextExpression, value_previous, Nat.add_sub_cancel]
    split
    · exact others
    · simp only [Expression.value, ← others, ← earlier n (by omega) (by omega)]
      cases a n <;> cases nextTerm step a n rest <;> simp [Operator.apply]

/-- A guess at a period in which an expression's roundings repeat, and at its denominator. -/
def periodOf : Expression → Nat × Nat
  | .apply operator left right =>
    let ((p, d), (q, e)) := (periodOf left, periodOf right)
    let constant := max 1 ((right.value 0).elim 1 (·.num.natAbs))
    match operator with
    | .multiply => (p.lcm q, d * e)
    | .divide => (p, d * constant)
    | .quotient | .remainder => (p.lcm (d * constant), e * d)
    | .power => (p.lcm (2 * q), d ^ constant)
    | _ => (p.lcm q, d.lcm e)
  | .choice test ifTrue ifFalse =>
    let ((p, d), (q, e)) := (periodOf ifTrue, periodOf ifFalse)
    ((periodOf test).1.lcm (p.lcm q), d.lcm e)
  | _ => (1, 1)

def longestPeriod : Nat := 10000

/-- How long to wait for an expression's tests to settle, in the order in which it is tried. -/
def waits : List Nat := [0, 16, 256, 4096]

/-- An expression that obeys the stated rule from some n on, and is right up to there, is always right. -/
def Established.expressionFrom (h : Established stated a) (e : Expression) (start : Nat)
    (room : stated.first ≤ start) :
    Read (Confirmed (∀ n, start ≤ n → (Conjecture.expression e).HoldsAt a n)) := do
  let period := (periodOf e).1
  let next := nextExpression stated.step e stated.coefficients
  let earliest := max (start + stated.coefficients.length) (stated.first + stated.terms.length)
  let obeys (wait : Nat) : Bool := (List.range period).all fun j => identical next e (earliest + wait + j) period
  let ⟨short⟩ ← covered (0 < period ∧ period ≤ longestPeriod) "an expression with so long a period"
  match found : waits.find? obeys with
  | none =>
    discard <| h.holdsBefore (.expression e) start (earliest + 2 * period + waits.getLastD 0) room
    unsupported "an expression that settles so late"
  | some wait =>
    let ⟨early⟩ ← h.holdsBefore (.expression e) start (earliest + wait) room
    return ⟨fun n => by
      induction n using Nat.strongRecOn with | _ n ih =>
      intro late
      by_cases before : n < earliest + wait
      · exact early n before late
      rw [Conjecture.HoldsAt, h.gives.later n (by omega),
        value_nextExpression (e := e) (by omega) fun i less _ => ih i less (by omega)]
      obtain ⟨j, t, less, rfl⟩ := exists_residue short.1 (Nat.le_of_not_lt before)
      have obeyed : obeys wait := List.find?_some found
      exact value_of_identical (List.all_eq_true.1 obeyed j (List.mem_range.2 less)) t⟩

def Established.holdsFrom (h : Established stated a) {law : Law} (governs : law.Governs a) (start : Nat) :
    (c : Conjecture) → stated.first + orderOf c ≤ start → Read (Confirmed (∀ n, start ≤ n → c.HoldsAt a n))
  | .expression e, room => h.expressionFrom e start room
  | .recurrence coefficients, room => do
    let both := (law.after (law.start + coefficients.length)).after start
    let ⟨early⟩ ← h.holdsBefore (.recurrence coefficients) start both.horizon room
    return ⟨((governs.after _).after _).agree ((governs.nextTerm 0 coefficients).after start)
      (Nat.le_max_right ..) early⟩

def Established.checkTrial (h : Established stated a) {law : Law} (governs : law.Governs a)
    (trial : Trial) : Read (Confirmed (trial.IsRight a)) := do
  let ⟨room⟩ ← confirm (stated.first + orderOf trial.conjecture ≤ trial.start)
    "formula: the claim starts too soon"
  match verdict : trial.failsAt with
  | none =>
    let ⟨always⟩ ← h.holdsFrom governs trial.start trial.conjecture room
    return ⟨by simpa only [Trial.IsRight, verdict]⟩
  | some m =>
    let ⟨found, members⟩ := h.failures trial.conjecture trial.start (m + 1) room
    let ⟨only⟩ ← confirm (found = [m]) s!"formula: the claim does not first fail at {m}"
    return ⟨by
      simp only [only, List.mem_singleton] at members
      simp only [Trial.IsRight, verdict]
      have ⟨late, _, wrong⟩ := (members m).1 rfl
      exact ⟨late, wrong, fun n _ _ => by have := members n; grind⟩⟩

def Established.checkClosedForm (h : Established stated a) (form : ClosedForm) :
    Read (Confirmed (form.Gives stated.first a)) := do
  let stop := max stated.first ((form.exceptions.map (·.1 + 1)).foldl max 0)
  let ⟨found, members⟩ := h.failures (.expression form.expression) stated.first stop (Nat.le_refl _)
  let terms := termsOf stated stop
  let ⟨listed⟩ ← confirm (form.exceptions = found.map fun n => (n, terms.getD n none))
    "formula: the exceptions are wrong"
  let ⟨later⟩ ← h.expressionFrom form.expression stop (Nat.le_max_left ..)
  return ⟨fun n term => by
    have right : stated.first ≤ n → n < stop → terms.getD n none = a n := h.termsOf_eq
    have := later n
    simp only [listed, List.mem_map, members, Prod.mk.injEq]
    exact ⟨by grind, fun _ => ⟨n, by grind⟩⟩⟩

end Boardproof.Strip
