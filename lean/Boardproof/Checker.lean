import Boardproof.Check.Claims
/-! The checker, and the theorem about it. -/
namespace Boardproof

/-- Confirm the kernel's grounding of the problem, which is only a hint. -/
def Statement.ground (s : Statement) (hints : Json) :
    Read (Grounding s.problem s.problem.Solution) := do
  let listed ← (← hints.get "cliques").toList fun
    | .null => pure none
    | json => some <$> json.toList (·.toNats)
  let tested : List (Σ kind, { cliques // s.problem.AreCliques kind cliques }) :=
    listed.zipIdx.filterMap fun (hint, kind) => hint.bind fun cliques =>
      if h : s.problem.AreCliques kind cliques then some ⟨kind, cliques, h⟩ else none
  let reduces ← (← hints.get "reduces").toBool
  s.problem.ground (← readModel s.problem.variableCount hints) fun numbering => {
    numbering, reduces
    cliques := fun kind => tested.findSome? fun ⟨k, found⟩ =>
      if same : k = kind then some (same ▸ found) else none
    hasLeaps := fun kind => s.setting.descriptions[kind]?.any (!·.moves.leaps.isEmpty) }

def checkStatements (statements : List Statement) (evidence hints : Json) (files : Files) :
    Read (Confirmed (∀ s ∈ statements, s.Holds)) := do
  let parts ← (evidence.getD "parts" (.list [evidence])).toList pure
  let hints ← hints.toList pure
  ensure (parts.length == statements.length) "each part needs its own evidence"
  let ⟨all⟩ ← confirmAll statements.zipIdx (·.1.Holds) fun (s, i) =>
    let ground _ := s.ground (hints.getD i .null)
    let checked := s.problem.check files s.setting (parts.getD i .null) ground s.claim
    if evidence.has "parts" then within s!"part {i + 1}" checked else checked
  return ⟨fun s mem => (List.getElem?_of_mem mem).elim fun i found =>
    all (s, i) (List.mem_zipIdx_iff_getElem?.2 found)⟩

/-- Check the bytes of `certificate.json`, given its evidence, a hint for each part, and its other
files. -/
def check (certificate : ByteArray) (evidence hints : Json) (files : Files) : Read Unit :=
  match readCertificate certificate with
  | .ok statements => (checkStatements statements evidence hints files).map fun _ => ()
  | .error fault => .error fault

/-- **If the checker accepts, then all that `certificate.json` claims is true**, whatever the
evidence, the hints and the files are. The conclusion speaks only of definitions in `Spec/`. -/
theorem check_sound {certificate : ByteArray} {evidence hints : Json} {files : Files}
    (accepted : check certificate evidence hints files = .ok ()) :
    ∃ statements, readCertificate certificate = .ok statements ∧ ∀ s ∈ statements, s.Holds := by
  unfold check at accepted
  split at accepted
  next statements read =>
    cases checked : checkStatements statements evidence hints files with
    | ok all => exact ⟨statements, read, all.proof⟩
    | error => rw [checked] at accepted; contradiction
  next => contradiction

-- The build fails if the proof comes to rest on anything else, such as an unfinished lemma.
/-- info: 'Boardproof.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

end Boardproof
