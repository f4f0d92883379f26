import Boardproof.Spec.Claim
import Boardproof.Spec.Expression
import Boardproof.Spec.Read.Problem
/-!
What a formula for every n means: "The claim" in `docs/specification/strips.md`.

A *strip* is a rectangle with one side of length `times * n + plus`. Its rules and its question name
no place, so they are given for a board of one square, and *spread* over all the squares at each n.
That gives an ordinary `Problem`, and a(n) is the ordinary answer.
-/
namespace Boardproof

inductive Question
  | find (wanted : Selection)
  | best (measure : Measure) (sense : Sense)
  | count (wanted : Selection)

/-- A term of a sequence. `none` is null, true is 1 and false is 0. -/
abbrev Value := Option Int

def Problem.Answers (p : Problem) (term : Value) : Question → Prop
  | .find wanted => ∃ answer : Bool, term = some (answer.toNat : Int) ∧ p.Confirms (.find wanted answer)
  | .best measure sense =>
    ∃ answer, term = answer.map Int.ofNat ∧ p.Confirms (.best measure sense answer)
  | .count wanted => ∃ answer : Nat, term = some (answer : Int) ∧ p.Confirms (.count wanted answer)

/-! ## From one square to all. `Read/Strip.lean` admits nothing else that has squares in it. -/

def Measure.spread (squares : List Square) : Measure → Measure
  | .pieces kinds _ lying => .pieces kinds squares lying
  | .weight weights =>
    .weight (squares.flatMap fun s => weights.map fun (q, w) => (⟨q.kind, s⟩, w))
  | other => other

def Rule.spread (squares : List Square) : Rule → Rule
  | .dominating total kinds _ => .dominating total kinds squares
  | .irredundant total kinds _ => .irredundant total kinds squares
  | .count counted range => .count (pieces (counted.map (·.kind)) squares) range
  | .everySquare condition _ => .everySquare condition squares
  | .measure m range => .measure (m.spread squares) range
  | other => other

def Selection.spread (squares : List Square) : Selection → Selection
  | .all => .all
  | .exactly measure value => .exactly (measure.spread squares) value
  | .best measure sense => .best (measure.spread squares) sense

def Question.spread (squares : List Square) : Question → Question
  | .find wanted => .find (wanted.spread squares)
  | .best measure sense => .best (measure.spread squares) sense
  | .count wanted => .count (wanted.spread squares)

structure Strip where
  /-- The side that grows is the first. -/
  upright : Bool
  times : Nat
  plus : Int
  width : Nat
  wrap : Wrap
  descriptions : List KindDescription
  shareSquares : Bool
  rules : List Rule
  question : Question

namespace Strip
variable (s : Strip)

def length (n : Nat) : Int := s.times * n + s.plus

def cell (along across : Int) : Cell := if s.upright then [along, across] else [across, along]

def board (n : Nat) : Board := Frame.withWalls ⟨.box, s.cell (s.length n) s.width, s.wrap⟩ []

def problem (n : Nat) : Problem :=
  let setting : Setting := { s.board n, s with
    stock := { kindCount := s.descriptions.length, squareCount := (s.board n).coordinates.size }
    barred := [], weights := [], conditions := .null }
  setting.problem (s.rules.map (·.spread setting.squares))

/-- From `first` on, `a` gives the answers. -/
def HasAnswers (first : Nat) (a : Nat → Value) : Prop :=
  ∀ n, first ≤ n → (s.problem n).Answers (a n) (s.question.spread (s.problem n).squares)

end Strip

/-! ## Formulas -/

/-- `step` + Σ `coefficients`[i − 1] · a(n − i). It is null if a term that counts is. -/
def nextTerm (step : Int) (a : Nat → Value) (n : Nat) : (coefficients : List Int) → Value
  | [] => some step
  | c :: rest =>
    if c = 0 then nextTerm step a (n - 1) rest
    else (a (n - 1)).bind fun term => (nextTerm step a (n - 1) rest).map (c * term + ·)

/-- The first terms, and the rule for all the rest. A period p has the coefficients 0, …, 0, 1. -/
structure Sequence where
  first : Nat
  terms : List Value
  coefficients : List Int
  step : Int

structure Sequence.Gives (stated : Sequence) (a : Nat → Value) : Prop where
  terms : (List.range' stated.first stated.terms.length).map a = stated.terms
  later : ∀ n, stated.first + stated.terms.length ≤ n →
    a n = nextTerm stated.step a n stated.coefficients

/-- What a(n) may equal. -/
inductive Conjecture
  | expression (e : Expression)
  | recurrence (coefficients : List Int)

def Conjecture.HoldsAt (a : Nat → Value) (n : Nat) : Conjecture → Prop
  | .expression e => (a n).map Int.cast = e.value n
  | .recurrence coefficients => a n = nextTerm 0 a n coefficients

structure ClosedForm where
  expression : Expression
  exceptions : List (Nat × Value)

def ClosedForm.Gives (form : ClosedForm) (first : Nat) (a : Nat → Value) : Prop :=
  ∀ n term, (n, term) ∈ form.exceptions ↔
    first ≤ n ∧ term = a n ∧ ¬(Conjecture.expression form.expression).HoldsAt a n

/-- The question's `claim` or `recurrence`, with the least n from `start` at which it is false. -/
structure Trial where
  conjecture : Conjecture
  start : Nat
  failsAt : Option Nat

def Trial.IsRight (trial : Trial) (a : Nat → Value) : Prop :=
  match trial.failsAt with
  | none => ∀ n, trial.start ≤ n → trial.conjecture.HoldsAt a n
  | some m => trial.start ≤ m ∧ ¬trial.conjecture.HoldsAt a m ∧
    ∀ n < m, trial.start ≤ n → trial.conjecture.HoldsAt a n

/-- All that a formula's certificate states. -/
structure StripStatement where
  strip : Strip
  sequence : Sequence
  closedForm : Option ClosedForm
  trial : Option Trial

def StripStatement.Holds (s : StripStatement) : Prop :=
  ∃ a, s.strip.HasAnswers s.sequence.first a ∧ s.sequence.Gives a ∧
    (∀ form ∈ s.closedForm, form.Gives s.sequence.first a) ∧ ∀ trial ∈ s.trial, trial.IsRight a

end Boardproof
