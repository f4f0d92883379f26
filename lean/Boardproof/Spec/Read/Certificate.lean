import Boardproof.Spec.Read.Group
/-! Reading `certificate.json`: its questions and their answers. -/
namespace Boardproof

/-- One claim about one problem. -/
structure Statement where
  setting : Setting
  problem : Problem
  claim : Claim

def Statement.Holds (s : Statement) : Prop := s.problem.Confirms s.claim

def Json.toPairs (json : Json) : Read (List (Nat × Nat)) :=
  json.toList fun pair => do
    let [first, second] ← pair.toNats | reject "expected a pair of numbers"
    return (first, second)

namespace Setting
variable (c : Setting) (p : Problem) (question answer : Json)

def readEvaluation : Naming Claim := do
  question.only ["ask", "measure", "placement"]
  let (name, json) ← (← question.get "measure").named "measure"
  let keys (keys : List String) : Read Unit := json.only ("measure" :: keys)
  ensure (question.has "placement" != (name == "reach" || name == "lines"))
    "a placement is missing, or is not wanted"
  let placed ← c.readPlacement (question.getD "placement" (.table []))
  match name with
  | "obeys" => keys []; return .obeys placed (← answer.toBool)
  | "triples" => keys []; return .triples placed (← c.anySlope 3) (← answer.toNat)
  | "orbit" =>
    keys ["group"]
    return .orbit placed (← c.readGroup p (json.getD "group" (.text "board"))) (← answer.toNat)
  | "reach" =>
    keys ["of", "in"]; return .reach (← c.piecesOf json) (← c.areaOf json) (← answer.toNats)
  | "lines" =>
    keys ["per", "in"]
    return .lines (← c.family (← json.get "per")) (← c.areaOf json) (← answer.toNat)
  | _ =>
    let measure ← c.readMeasure p.rules json
    let covered := (placed.filter (!p.isRoute ·.kind)).flatMap p.under
    ensure (c.shareSquares || covered.Nodup) "two pieces share a square"
    if let .army kind others := measure then
      let size (k : Kind) := placed.countP (·.kind == k)
      ensure (others.all (size · == size kind)) "the armies are not equal"
    return .value placed measure (← answer.toNat)

def readCounting (wanted : Selection) : Naming Claim := do
  let measure ← (question.get? "by").mapM (c.readMeasure p.rules)
  let group ← (question.get? "group").mapM (c.readGroup p)
  match group, measure, ← (question.getD "sizes" (.bool false)).toBool with
  | none, none, false => return .count wanted (← answer.toNat)
  | none, some measure, false => return .countBy wanted measure (← answer.toPairs)
  | some G, none, false => return .classes wanted G (← answer.toNat)
  | some G, some measure, false => return .classesBy wanted G measure (← answer.toPairs)
  | some G, none, true => return .classSizes wanted G (← answer.toPairs)
  | _, _, true => reject "sizes go with a group, and not with by"

def readClaim : Naming Claim := do
  let ask ← (← question.get "ask").toText
  if ask == "evaluate" then return ← c.readEvaluation p question answer
  let keys (keys : List String) : Read Unit := question.only ("ask" :: "measure" :: keys)
  let measure ← c.readMeasure p.rules (question.getD "measure" (.text "pieces"))
  let wanted : Selection ← match question.get? "exactly" with
    | none => pure .all
    | some (.text "max") => pure (.best measure .max)
    | some (.text "min") => pure (.best measure .min)
    | some value => pure (.exactly measure (← value.toNat))
  let value : Read (Option Nat) := if answer matches .null then pure none else some <$> answer.toNat
  match ask with
  | "find" => keys ["exactly"]; return .find wanted (← answer.toBool)
  | "max" => keys []; return .best measure .max (← value)
  | "min" => keys []; return .best measure .min (← value)
  | "count" => keys ["exactly", "group", "sizes", "by"]; c.readCounting p question answer wanted
  | "unique" =>
    keys ["exactly", "group"]
    let G ← (question.get? "group").elim (pure p.noSymmetry) (c.readGroup p)
    match answer with
    | .text "none" => return .unique wanted G .none
    | .text "unique" => return .unique wanted G .unique
    | .text "several" => return .unique wanted G .several
    | _ => reject "the answer is not none, unique or several"
  | "all" => reject "a part cannot have parts of its own"
  | _ => unsupported s!"the question \"{ask}\""

end Setting

def readStatement (problem question answer : Json) : Read Statement :=
  StateT.run' (s := []) do
    let (c, p) ← readProblem problem
    return ⟨c, p, ← c.readClaim p question answer⟩

/-- All that a certificate claims: one statement, or one for each part of the question `all`. -/
def readCertificate (bytes : ByteArray) : Read (List Statement) := do
  let json ← Json.parse bytes
  ensure ((← json.toEntries).map (·.1) == ["answer", "format", "problem", "question"])
    "a certificate has exactly the keys format, problem, question and answer"
  let format ← (← json.get "format").toInt
  let (problem, question, answer) :=
    (← json.get "problem", ← json.get "question", ← json.get "answer")
  unless format ∈ [1, 2, 3] do unsupported s!"format {format}"
  unless question.get? "ask" == some (.text "all") do
    return [← readStatement problem question answer]
  question.only ["ask", "parts", "report"]
  let parts ← (← question.get "parts").toList pure
  ensure (parts.any (·.getD "problem" problem == problem))
    "no part is about the certificate's problem"
  let answers ← parts.mapM (·.get "answer")
  let reported ← match question.get? "report" with
    | none => pure (some (.bool true))
    | some (.text "all") => pure (some (.list answers))
    | some number => pure answers[(← number.toNat 1) - 1]?
  ensure (reported == some answer) "the answer is not the one that the parts give"
  parts.mapM fun part => do
    part.only ["problem", "question", "answer"]
    readStatement (part.getD "problem" problem) (← part.get "question") (← part.get "answer")

end Boardproof
