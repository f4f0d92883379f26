import Boardproof.Spec.Read.Certificate
import Boardproof.Spec.Read.Expression
import Boardproof.Spec.Strip
/-! Reading the certificate of a formula: "The claim" in `docs/specification/strips.md`. -/
namespace Boardproof

/-! ## What says the same of every square, on a board of any size -/

def placelessRules : List String :=
  ["non-attacking", "dominating", "total-dominating", "irredundant", "minimal-dominating",
    "minimal-total-dominating", "count", "attacks", "every-square", "measure"]

def placelessMeasures : List String := ["pieces", "weight"]

def placelessKeys : List String :=
  ["name", "moves", "leaps", "rides", "directions", "weight", "blocks", "ask", "measure", "rule",
    "of", "among", "targets", "is", "holds", "attacked-by", "attacks", "attacks-square",
    "neighbourhood", "any", "all", "not"] ++ rangeKeys

def Json.placeless (json : Json) (depth := deepest) : Read Unit :=
  match depth, json with
  | 0, _ => tooDeep
  | depth + 1, .list items => items.forM (·.placeless depth)
  | depth + 1, .table entries => entries.forM fun (key, value) => do
    unless key ∈ placelessKeys do unsupported s!"the key \"{key}\" in a formula"
    if let ("measure", .text name) := (key, value) then
      unless name ∈ placelessMeasures do unsupported s!"the measure \"{name}\" in a formula"
    value.placeless depth
  | _, _ => pure ()

/-! ## Strips -/

def Json.replace (json : Json) (key : String) (value : Json) : Read Json :=
  return .table ((key, value) :: (← json.toEntries).filter (·.1 != key))

/-- `filled` is read as a count for each square, which does not spread. This says the same. -/
def placelessRule (json : Json) : Read Json := do
  let (name, rule) ← json.named "rule"
  if name == "filled" then
    rule.only ["rule", "of"]
    let holds : Json := .table [("holds", rule.getD "of" (.text "all"))]
    return .table [("is", holds), ("rule", .text "every-square")]
  unless name ∈ placelessRules do unsupported s!"the rule \"{name}\" in a formula"
  return rule

/-- The ordinary reading of a strip's problem and question, on a board of one square. -/
def readOneSquare (problem question : Json) : Read Statement := do
  let board ← problem.get "board"
  for (key, _) in ← board.toEntries do
    unless key ∈ ["size", "wrap"] do unsupported s!"the key \"{key}\" in a formula"
  let rules := Json.list (← (← problem.get "rules").toList placelessRule)
  let conditions := (← (problem.getD "conditions" (.table [])).toEntries).map (·.2)
  (Json.list (question :: (← problem.get "pieces") :: rules :: conditions)).placeless
  let problem ← problem.replace "rules" rules
  let problem ← problem.replace "board" (← board.replace "size" (.list [.int 1, .int 1]))
  let anyAnswer : Json := if (← question.get "ask") == .text "find" then .bool true else .int 0
  readStatement problem question anyAnswer

def readStrip (problem question : Json) : Read Strip := do
  let (upright, length, width) ← match ← (← (← problem.get "board").get "size").toList pure with
    | [length, .int width] => pure (true, length, Json.int width)
    | [width, length] => pure (false, length, width)
    | _ => unsupported "a formula for a board that has not two sides"
  length.only ["times", "plus"]
  let one ← readOneSquare problem question
  let question : Question ← match one.claim with
    | .find wanted _ => pure (.find wanted)
    | .best measure sense _ => pure (.best measure sense)
    | .count wanted _ => pure (.count wanted)
    | _ => reject "a formula is for min, max, find or count"
  return { one.setting with
    upright, question, rules := one.problem.rules, width := ← width.toNat 1
    times := ← (← length.get "times").toNat 1, plus := ← (← length.get "plus").toInt }

/-! ## Formulas -/

def Question.readValue : Question → Json → Read Value
  | .find _, json => return some (← json.toBool).toNat
  | _, .null => pure none
  | _, json => some <$> json.toInt

def Question.readSequence (question : Question) (answer : Json) : Read Sequence := do
  let first ← (← answer.get "first").toNat 1
  let terms ← (← answer.get "terms").toList question.readValue
  match ["recurrence", "period", "step"].map answer.get? with
  | [some recurrence, none, none] =>
    let coefficients ← recurrence.toInts
    ensure (coefficients.length ≤ terms.length) "the answer has fewer terms than its recurrence"
    return ⟨first, terms, coefficients, 0⟩
  | [none, some period, some step] =>
    let period ← period.toNat 1
    ensure (period ≤ terms.length) "the answer has fewer terms than its period"
    return ⟨first, terms, List.replicate (period - 1) 0 ++ [1], ← step.toInt⟩
  | _ => reject "give a recurrence, or a period and a step"

/-- `name` is that of the variable. -/
def Question.readClosedForm (question : Question) (name : String) (answer : Json) :
    Read (Option ClosedForm) := do
  if !answer.has "closed_form" && !answer.has "exceptions" then return none
  let exceptions ← (← answer.get "exceptions").toList fun entry => do
    let .list [n, term] := entry | reject "an exception is a pair of n and a(n)"
    return (← n.toNat, ← question.readValue term)
  return some ⟨← Expression.read name (← answer.get "closed_form"), exceptions⟩

def readTrial (name : String) (first : Nat) (question answer : Json) : Read (Option Trial) := do
  let trial (conjecture : Conjecture) (earliest : Nat) : Read (Option Trial) := do
    let start := max earliest (← (question.getD "from" (.int 0)).toInt).toNat
    match ← answer.get "fails_at" with
    | .null => return some ⟨conjecture, start, none⟩
    | n => return some ⟨conjecture, start, some (← n.toNat)⟩
  match question.get? "claim", question.get? "recurrence" with
  | none, none => ensure (!answer.has "fails_at") "there is no claim to fail" *> pure none
  | some claim, none => trial (.expression (← Expression.read name claim)) first
  | none, some recurrence =>
    let coefficients ← recurrence.toInts
    trial (.recurrence coefficients) (first + coefficients.length)
  | _, _ => reject "give a claim or a recurrence, not both"

def readFormula (bytes : ByteArray) : Read StripStatement := do
  let json ← Json.parse bytes
  ensure ((← json.toEntries).map (·.1) == ["answer", "format", "problem", "question"])
    "a certificate has exactly the keys format, problem, question and answer"
  let (question, answer) := (← json.get "question", ← json.get "answer")
  unless (← (← json.get "format").toInt) ∈ [1, 2, 3] do unsupported "this format"
  ensure ((← question.get "ask") == .text "formula") "the question is not formula"
  question.only ["ask", "of", "for", "claim", "recurrence", "from"]
  answer.only ["first", "terms", "period", "step", "recurrence", "closed_form", "exceptions",
    "fails_at"]
  let strip ← readStrip (← json.get "problem") (← question.get "of")
  let sequence ← strip.question.readSequence answer
  ensure (1 ≤ strip.length sequence.first) "the first board has no size"
  let name ← (question.getD "for" (.text "n")).toText
  return ⟨strip, sequence, ← strip.question.readClosedForm name answer,
    ← readTrial name sequence.first question answer⟩

end Boardproof
