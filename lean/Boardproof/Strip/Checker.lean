import Boardproof.Spec.Read.Strip
import Boardproof.Strip.Questions
import Boardproof.Strip.Sequences
/-! The checker of formulas, and the theorem about it. -/
namespace Boardproof.Strip

/-- The evidence says where the kernel's automaton starts to repeat. This one's states are the same
sets of words, but it counts the columns at the ends as rounds. So it tries ever later starts. -/
def starts (hint : Nat) : List Nat := [hint + 8, 2 * hint + 32, 4 * hint + 128]

def checkConjectures (s : StripStatement) {a : Nat → Value} {law : Law} (gives : s.sequence.Gives a)
    (governs : law.Governs a) : Read (Confirmed
      ((∀ form ∈ s.closedForm, form.Gives s.sequence.first a) ∧ ∀ trial ∈ s.trial, trial.IsRight a)) := do
  let ⟨first⟩ ← confirm (0 < s.sequence.first) "formula: the first n is 0"
  let ⟨enough⟩ ← confirm _ "formula: there are too few terms"
  have established : Established s.sequence a := { gives, first, enough }
  let ⟨forms⟩ ← confirmAll s.closedForm.toList _ established.checkClosedForm
  let ⟨trials⟩ ← confirmAll s.trial.toList _ (established.checkTrial governs)
  return ⟨by simpa using And.intro forms trials⟩

def checkStatement (s : StripStatement) (evidence : Json) : Read (Confirmed s.Holds) := do
  let hinted ← (← evidence.get "start").toNat
  let period ← (← evidence.get "period").toNat 1
  let hint := (← (evidence.getD "recurrence" (.list [])).toInts).reverse
  let first := s.sequence.first
  let ⟨round, initial, answers⟩ ← s.strip.transfer first
  let recurrence := waysRecurrence hint s.strip.question
  let attempt (start : Nat) : Option (Read (Confirmed s.Holds)) := do
    let law : Law := ⟨first + start, period, recurrence.getD linear⟩
    let ⟨known, agree, settled⟩ ←
      settle round initial start period recurrence (law.against s.sequence).horizon
    return do
      let ⟨gives⟩ ← compare s.sequence _ (fun n => valueOf s.strip.question (known.getD (n - first) .none))
        law (settled.governs first) fun n near => by rw [agree _ (by omega)]
      let ⟨rest⟩ ← checkConjectures s gives (settled.governs first)
      return ⟨_, answers, gives, rest⟩
  ((starts hinted).findSome? attempt).getD
    (unsupported "a formula whose automaton does not repeat where the evidence says")

/-- Which of the two checkers a certificate is for. Nothing rests on this. -/
def isFormula (certificate : ByteArray) : Bool :=
  let ask := do (← (← (← Json.parse certificate).get "question").get "ask").toText
  ask matches .ok "formula"

def check (certificate : ByteArray) (evidence : Json) : Read Unit :=
  match readFormula certificate with
  | .ok statement => (checkStatement statement evidence).map fun _ => ()
  | .error fault => .error fault

/-- **If the checker accepts, then the formula is true for every n**, whatever the evidence is. The
conclusion speaks only of definitions in `Spec/`. -/
theorem check_sound {certificate : ByteArray} {evidence : Json}
    (accepted : check certificate evidence = .ok ()) :
    ∃ statement, readFormula certificate = .ok statement ∧ statement.Holds := by
  unfold check at accepted
  split at accepted
  next statement read =>
    cases checked : checkStatement statement evidence with
    | ok holds => exact ⟨statement, read, holds.proof⟩
    | error => rw [checked] at accepted; contradiction
  next => contradiction

-- The build fails if the proof comes to rest on anything else, such as an unfinished lemma.
/-- info: 'Boardproof.Strip.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

end Boardproof.Strip
